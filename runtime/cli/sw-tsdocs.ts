import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { own } from "../support/objects.ts";
import { notFound, packageRoot } from "../tsdocs/installation.ts";
import * as pages from "../tsdocs/pages.ts";
import { oneOf, UsageError, type Command } from "./command.ts";

const HELP = `
Usage: sw-tsdocs [command]

Prints the documentation of the installed swmlkit, as Markdown.

Commands:
  (none)                    The index
  <topic>                   One page
  show <topic>              The same; --toc lists its headings, --section <heading> prints one
  api [Name[.member]]       Declarations, such as AgentBase or FunctionResult.connect
  verbs [name[.field]]      SWML verbs and their fields; --dialect messaging for those of messages
  skills [name]             Built-in skills and their parameters
  examples [word]           The examples, or those for a topic or word
  grep <pattern>            Search the docs and examples; --code adds the package's code
  path                      Where all of this is installed
  init                      Point coding agents here, in AGENTS.md and CLAUDE.md;
                            --skill also writes an Agent Skill, --print writes nothing
`;

const OPTIONS = {
  toc: { type: "boolean" },
  section: { type: "string" },
  dialect: { type: "string" },
  code: { type: "boolean" },
  skill: { type: "boolean" },
  print: { type: "boolean" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

function show(topic: string | undefined, { toc, section }: Flags): string {
  if (!topic) throw new UsageError("Name a topic.");
  const file = pages.docFile(topic);
  if (section) return pages.sectionOf(file, section);
  if (toc)
    return pages
      .headingsOf(file)
      .map(({ depth, text }) => `${"  ".repeat(depth - 1)}- ${text}`)
      .join("\n");
  return `${readFileSync(file, "utf8").trimEnd()}\n\nFrom ${file}`;
}

/** Text that is no regular expression, such as `addSkill(`, is searched for as it is. */
function patternOf(text: string): RegExp {
  const literal = text.replace(/[^\w\s]/g, "\\$&");
  try {
    return new RegExp(`${literal}|${new RegExp(text).source}`, "i");
  } catch {
    return new RegExp(literal, "i");
  }
}

function linesOr(lines: readonly string[], nothing: string): string {
  if (lines.length === 0) throw new Error(nothing);
  return lines.join("\n");
}

const COMMANDS: Record<string, (word: string | undefined, flags: Flags) => string | Promise<string>> = {
  show,
  path: packageRoot,
  async api(name) {
    const { apiIndex, apiPage } = await import("../tsdocs/api.ts");
    return name ? apiPage(name) : apiIndex();
  },
  async verbs(path, flags) {
    const dialect = oneOf("--dialect", flags.dialect ?? "calling", ["calling", "messaging"]);
    const { verbList, verbPage } = await import("../tsdocs/verbs.ts");
    return path ? verbPage(dialect, path) : verbList(dialect);
  },
  async skills(name) {
    const { skillList, skillPage } = await import("../tsdocs/skills.ts");
    return name ? skillPage(name) : skillList();
  },
  examples(word = "") {
    const rows = pages
      .examplesFor(word)
      .map((file) => [`- ${file}`, pages.purposeOf(file)].filter(Boolean).join(": "));
    return linesOr(rows, `No example mentions "${word}".`);
  },
  grep(text, { code }) {
    if (!text) throw new UsageError("Give a pattern to search for.");
    const files = [
      ...pages.docFiles(),
      ...pages.exampleFiles(),
      ...(code ? pages.installedFiles("dist/**/*.{d.ts,js}") : []),
    ];
    return linesOr(pages.grep(patternOf(text), files), `Nothing matches "${text}".`);
  },
  async init(word, { skill = false, print }) {
    if (word) throw new UsageError("init works on the current folder, and takes no name.");
    const { AGENT_NOTE, writeAgentNotes } = await import("../tsdocs/agent-notes.ts");
    if (print) return AGENT_NOTE;
    return (
      (await writeAgentNotes(".", skill)).map((file) => `Wrote ${file}`).join("\n") || "Already up to date."
    );
  },
};

async function answer([name, word, ...rest]: string[], flags: Flags): Promise<string> {
  if (name === undefined) return (await import("../tsdocs/overview.ts")).overview();
  const command = own(COMMANDS, name);
  const extra = command ? rest[0] : word;
  if (extra !== undefined)
    throw new UsageError(`Unexpected "${extra}". Put words that belong together in quotes.`);
  if (command) return command(word, flags);
  const topics = pages.docFiles().map(pages.topicOf);
  if (topics.includes(pages.topicOf(name))) return show(name, flags);
  throw new UsageError(notFound("command or topic", name, [...Object.keys(COMMANDS), ...topics]).message);
}

export const swTsdocs: Command = {
  help: HELP,
  async run(args) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    console.log(await answer(positionals, values));
    return 0;
  },
};
