import { replaceTemplates } from "../../templates/scan.ts";
import { adviceFor, brief } from "../../validate/advice.ts";
import { printReference, splitRoot, type Reference } from "./reference.ts";

/** The places in a `data_map` whose templates are expanded, in the order in which they run. */
export type Stage = CallStage | ReplyStage;
type CallStage = "expressions" | "webhook request" | "fallback output";
type ReplyStage = "webhook foreach" | "webhook expressions" | "webhook output";

/** Whether the reply's fields are at the root, and the call's under `input`. */
export function seesReply(stage: Stage): stage is ReplyStage {
  return stage === "webhook foreach" || stage === "webhook expressions" || stage === "webhook output";
}

/** The facts of the call that a template can name beside `args`, `meta_data` and `global_data`. */
export const CALL_FIELDS: readonly string[] = [
  "function",
  "call_id",
  "ai_session_id",
  "conversation_id",
  "caller_id_name",
  "caller_id_num",
  "project_id",
  "space_id",
  "app_name",
];

/** The path into the call's data that `path` is plainly meant as, whichever stage it was written for. */
export function callPathOf(path: string): string | undefined {
  const callPath = path.startsWith("input.") ? path.slice("input.".length) : path;
  const [root] = splitRoot(callPath);
  const isCallData = root === "args" || root === "meta_data" || root === "global_data";
  return isCallData || CALL_FIELDS.includes(root) ? callPath : undefined;
}

/** How `stage` spells a path into the call's data. */
export function spellCallPath(callPath: string, stage: Stage): string {
  return seesReply(stage) && splitRoot(callPath)[0] !== "global_data" ? `input.${callPath}` : callPath;
}

/** How a webhook spells the reply's `.field` or `[index]`. */
export function spellReplyPath(rest: string): string {
  if (rest.startsWith("[")) return `array${rest}`;
  // Paths ignore case, so a capital tells a field that is really called "response" from the common mistake.
  return rest.slice(1).replace(/^(?:response|args|meta_data|foreach|match)(?=[.[])/, capitalise);
}

function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** The argument that a path reads, unless another template computes its name. */
export function argumentOf(path: string): string | undefined {
  return /^args\.([^.[{]+)(?:$|[.[])/.exec(callPathOf(path) ?? "")?.[1];
}

export interface Surroundings {
  stage: Stage;
  /** From `parameterNames`, where the function's parameters are known. */
  parameters?: ReadonlyMap<string, string>;
}

/** Names by their lower case, as paths ignore case. */
export function parameterNames(properties: object | undefined): Surroundings["parameters"] {
  return properties && new Map(Object.keys(properties).map((name) => [name.toLowerCase(), name]));
}

export interface Blank {
  reason: string;
  /** The path that works instead. */
  path?: string;
  /** A sentence that helps where no path does. */
  advice?: string;
}

function misspeltArgument(path: string, parameters: Surroundings["parameters"]): Blank | undefined {
  const name = argumentOf(path);
  if (name === undefined || !parameters || parameters.has(name.toLowerCase())) return undefined;
  const { sentence, suggestion } = adviceFor(name, parameters.values(), "parameters");
  const reason = `the function has no parameter "${brief(name)}"`;
  if (suggestion === undefined) return { reason, advice: sentence };
  return { reason, path: path.replace(`args.${name}`, () => `args.${suggestion}`) };
}

function outOfSight(path: string, stage: Stage): Blank | undefined {
  const [root, rest] = splitRoot(path);
  if (root === "foreach_index" || root === "foreach_count") return { reason: "foreach keeps no count" };
  if (root === "match" && (seesReply(stage) ? /^\.\d+$/ : /^\./).test(rest))
    return { reason: "a pattern's groups are not captured" };
  if (root === "this" && stage !== "webhook foreach")
    return { reason: '"this" exists only in foreach.append' };
  // A bare name may be a field of the reply or a prompt variable, which we cannot know.
  if (rest === "") return undefined;
  if (root === "foreach") {
    return stage === "webhook foreach"
      ? { reason: 'the current item is "this"', path: `this${rest}` }
      : { reason: "items are visible only in foreach.append, whose text the output reads by its output_key" };
  }
  if (root === "response") {
    return seesReply(stage)
      ? { reason: "the reply's fields are at the root", path: spellReplyPath(rest) }
      : { reason: "only a webhook's own foreach, expressions and output see its reply" };
  }
  if (seesReply(stage)) {
    if (root !== "args" && root !== "meta_data") return undefined;
    return { reason: `after a webhook has replied, ${root} is under "input"`, path: `input.${path}` };
  }
  if (root !== "input" || !rest.startsWith(".")) return undefined;
  return { reason: '"input" exists only after a webhook has replied', path: rest.slice(1) };
}

const MAX_PATH_LENGTH = 1024;

function malformed(path: string): Blank | undefined {
  if (path.length > MAX_PATH_LENGTH) return { reason: `a path has at most ${MAX_PATH_LENGTH} characters` };
  if (path.startsWith("url:")) return { reason: 'the prefix is "enc:", not "enc:url:"', path: path.slice(4) };
  const outer = replaceTemplates(path, () => "0");
  if (/\|\||&&|\?[?.]|[=!]=|\s[-+*/?<>]\s|\.\w+\(/.test(outer)) {
    return { reason: "DataMap templates are plain paths, without operators or calls" };
  }
  if (outer.includes("][")) return { reason: "a name takes only one [index]" };
  return outer === path ? undefined : tooDeep(path);
}

function tooDeep(path: string): Blank | undefined {
  return /[$%]\{[^}]*[$%]\{/.test(path) ? { reason: "templates nest only one level deep" } : undefined;
}

/** Why a path is certain to expand to nothing where it stands, if it is. */
export function whyBlank(path: string, { stage, parameters }: Surroundings): Blank | undefined {
  const blank = malformed(path) ?? outOfSight(path, stage) ?? misspeltArgument(path, parameters);
  // One template can hold two mistakes, and the form that we suggest must be free of both.
  const next = blank?.path === undefined ? undefined : whyBlank(blank.path, { stage, parameters });
  return blank && next ? { ...next, reason: `${blank.reason}, and ${next.reason}` } : blank;
}

/** A sentence on a template that expands to nothing, and the template that works instead. */
export function describeBlank(
  text: string,
  { prefixes }: Reference,
  { reason, path, advice }: Blank,
): { message: string; suggestion?: string } {
  const message = `${brief(text)} expands to nothing: ${reason}.`;
  if (path === undefined) return { message: advice ? `${message} ${advice}` : message };
  const suggestion = printReference({ prefixes, path }, text.charAt(0));
  return { message: `${message} Write ${suggestion}.`, suggestion };
}
