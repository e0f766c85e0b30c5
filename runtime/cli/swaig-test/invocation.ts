import { oneOf, UsageError } from "../command.ts";
import { PLATFORM_FLAGS, parseFlags, type Flags } from "./flags.ts";
import { requestShapeOf, type RequestShape } from "./request-shape.ts";
import { httpUrl, jsonObject, pairs } from "./values.ts";

const PLATFORMS = ["lambda", "cgi", "cloud_function", "azure_function"] as const;
export type Platform = (typeof PLATFORMS)[number];

export type Action =
  | { kind: "list-agents" | "list-tools" | "dump-swml" }
  | { kind: "exec"; tool: string; json: Record<string, unknown>; params: [string, string][] };

/** A command line that has passed every check that needs no agent. */
export interface Invocation {
  source: { file: string } | { url: URL };
  action: Action;
  platform?: Platform;
  env: Record<string, string>;
  request: RequestShape;
  flags: Flags;
}

function atMostOne(flags: Flags, names: readonly (keyof Flags)[]): void {
  const given = names.filter((name) => flags[name] !== undefined);
  if (given.length > 1) throw new UsageError(`--${given[0]} and --${given[1]} cannot be used together.`);
}

function sourceOf(flags: Flags, words: string[]): Invocation["source"] {
  atMostOne(flags, ["url", "file", "example", "simulate-serverless", "serverless-mode"]);
  if (flags.url !== undefined) {
    for (const name of ["list-agents", "agent-class", "route", "env", "env-file"] as const) {
      atMostOne(flags, ["url", name]);
    }
    return { url: httpUrl("--url", flags.url) };
  }
  const file = flags.file ?? flags.example ?? words.shift();
  if (!file) throw new UsageError("Name an agent file, or a running agent with --url.");
  return { file };
}

function actionOf(flags: Flags, words: string[]): Action {
  atMostOne(flags, ["list-agents", "list-tools", "dump-swml", "exec"]);
  const listed = (["list-agents", "list-tools", "dump-swml"] as const).find((name) => flags[name]);
  const tool = listed ? undefined : (flags.exec ?? words.shift());
  const json = tool && (flags.exec === undefined || words[0]?.startsWith("{")) ? words.shift() : undefined;
  if (words.length > 0) throw new UsageError(`Unexpected argument "${words[0]}".`);
  if (tool === "") throw new UsageError("The tool's name is empty.");
  if (tool) {
    const params = pairs("--param", flags.param);
    return { kind: "exec", tool, json: jsonObject("the tool's arguments", json), params };
  }
  if (flags.param) throw new UsageError("--param needs --exec.");
  const isChosen = flags.url ?? flags.route ?? flags["agent-class"];
  return { kind: listed ?? (isChosen ? "list-tools" : "list-agents") };
}

function platformOf(flags: Flags): Platform | undefined {
  const name = flags["simulate-serverless"] ?? flags["serverless-mode"];
  if (name === undefined) {
    const stray = Object.keys(flags).find((flag) => flag in PLATFORM_FLAGS);
    if (stray) throw new UsageError(`--${stray} needs --simulate-serverless.`);
    return undefined;
  }
  const platform = oneOf("--simulate-serverless", name, PLATFORMS);
  if (platform === "cgi" && !flags["cgi-host"]) {
    throw new UsageError("--simulate-serverless cgi needs --cgi-host.");
  }
  return platform;
}

/** Checks each flag's own value, whatever else is given. */
export function readValues(flags: Flags): Pick<Invocation, "env" | "request"> {
  for (const name of ["url", "aws-function-url", "gcp-function-url", "azure-function-url"] as const) {
    if (flags[name] !== undefined) httpUrl(`--${name}`, flags[name]);
  }
  return { env: Object.fromEntries(pairs("--env", flags.env)), request: requestShapeOf(flags) };
}

export function parseInvocation(args: string[]): Invocation {
  const { values: flags, positionals: words } = parseFlags(args);
  atMostOne(flags, ["route", "agent-class"]);
  atMostOne(flags, ["minimal", "fake-full-data"]);
  const source = sourceOf(flags, words);
  return { source, action: actionOf(flags, words), platform: platformOf(flags), ...readValues(flags), flags };
}
