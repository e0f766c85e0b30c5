/** What follows `--exec TOOL` can be read only once the tool is known, so a command line is read twice. */
import { own } from "../../support/objects.ts";
import { EARLY_FLAGS, FLAGS, parseFlags, PLATFORM_FLAGS } from "./flags.ts";
import { parseInvocation, readValues, type Invocation } from "./invocation.ts";

/** `--name`, `--name value` or `--name=value`, after `--exec TOOL`. */
export interface TrailingFlag {
  name: string;
  value?: string;
  words: string[];
}

export interface CommandLine {
  parseOnly: boolean;
  /** Everything that is certainly the command's own. */
  head: string[];
  trailing: TrailingFlag[];
}

const PARSE_ONLY = new Set(["--parse-only", "--dry-run"]);
const SHORT_NAMES: Record<string, string> = { "-v": "verbose", "-h": "help" };
const FLAG = /^--([^=\s]+)(?:=(.*))?$/s;

export const BOOLEAN_WORD = /^(?:(true|yes|on|1)|false|no|off|0)$/i;

export function isCommandFlag({ name }: TrailingFlag): boolean {
  return Object.hasOwn(FLAGS, name);
}

export function splitCommandLine(args: string[]): CommandLine {
  const words = args.filter((word) => !PARSE_ONLY.has(word));
  const exec = words.findIndex((word) => word === "--exec" || word.startsWith("--exec="));
  const rest = exec < 0 ? [] : words.splice(exec + (words[exec] === "--exec" ? 2 : 1));
  const trailing: TrailingFlag[] = [];
  let open: TrailingFlag | undefined;
  for (const word of rest) {
    const [, name = own(SHORT_NAMES, word), value] = FLAG.exec(word) ?? [];
    if (name !== undefined) {
      trailing.push({ name, value, words: [word] });
      open = value === undefined ? trailing.at(-1) : undefined;
      continue;
    }
    if (open) Object.assign(open, { value: word, words: [...open.words, word] });
    else words.push(word);
    open = undefined;
  }
  return { parseOnly: args.some((word) => PARSE_ONLY.has(word)), head: words, trailing };
}

function isWellFormed({ words }: TrailingFlag): boolean {
  try {
    return Boolean(readValues(parseFlags(words).values));
  } catch {
    return false;
  }
}

const SOURCES = ["url", "file", "example"];
const CHOICES = ["route", "agent-class"];
const SIMULATIONS = ["simulate-serverless", "serverless-mode"];

/**
 * The first reading. A trailing flag that could choose or configure the agent is taken to do so if its value
 * suits that, unless the command line makes sense only without: `agent.ts --exec crawl --url https://…`.
 */
export function firstReading({ head, trailing }: CommandLine): Invocation {
  const { values, positionals } = parseFlags(head);
  const has = (names: string[]): boolean => names.some((name) => name in values);
  const simulates = has(SIMULATIONS) || trailing.some(({ name }) => SIMULATIONS.includes(name));
  const ruledOut = [
    ...(has(SOURCES) || positionals.some((word) => !word.startsWith("{")) ? SOURCES : []),
    ...(has([...CHOICES, "url"]) ? CHOICES : []),
    ...(has(["url"]) ? ["env", "env-file"] : []),
    ...(simulates ? [] : Object.keys(PLATFORM_FLAGS)),
  ];
  const early = trailing.filter(
    (flag) => Object.hasOwn(EARLY_FLAGS, flag.name) && !ruledOut.includes(flag.name) && isWellFormed(flag),
  );
  return parseInvocation([...head, ...early.flatMap(({ words }) => words)]);
}
