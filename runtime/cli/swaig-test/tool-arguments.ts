/** Turns the words of a command line into a tool's arguments, by the types that the tool declares. */
import { isObject, own } from "../../support/objects.ts";
import { nearest } from "../../support/spelling.ts";
import type { Tool } from "../../testing/tools.ts";
import { UsageError } from "../command.ts";
import { BOOLEAN_WORD, isCommandFlag, type CommandLine, type TrailingFlag } from "./command-line.ts";
import { parseInvocation, type Invocation } from "./invocation.ts";
import { describeParameters, propertiesOf, typesOf } from "./parameters.ts";
import { guessValue, parsedJson } from "./values.ts";

function withoutStyle(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, "");
}

/** `max-results` finds `max_results` and `maxResults`. */
function declaredName(tool: Tool, name: string): string | undefined {
  const names = Object.keys(propertiesOf(tool));
  return names.includes(name) ? name : names.find((other) => withoutStyle(other) === withoutStyle(name));
}

/** `undefined` when the text is not of that type. */
function asType(type: string, text: string, schema: unknown): unknown {
  switch (type) {
    case "string":
      return text;
    case "number":
      return /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
    case "integer":
      return /^[-+]?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
    case "boolean": {
      const match = BOOLEAN_WORD.exec(text);
      return match ? match[1] !== undefined : undefined;
    }
    case "null":
      return guessValue(text) === null ? null : undefined;
    case "array":
      return asList(text, isObject(schema) ? schema.items : undefined);
    default: {
      const value = parsedJson(text);
      return isObject(value) ? value : undefined;
    }
  }
}

function asList(text: string, itemSchema: unknown): unknown {
  if (text.trimStart().startsWith("[")) return parsedJson(text);
  const items = text === "" ? [] : text.split(",").map((item) => converted(item.trim(), itemSchema));
  return items.includes(undefined) ? undefined : items;
}

function converted(text: string, schema: unknown): unknown {
  // Anything reads as a string, so that comes last.
  const types = typesOf(schema).toSorted((a, b) => Number(a === "string") - Number(b === "string"));
  if (types.length === 0) return guessValue(text);
  return types.map((type) => asType(type, text, schema)).find((value) => value !== undefined);
}

function argumentValue(tool: Tool, name: string, text: string | undefined): unknown {
  const schema = own(propertiesOf(tool), name);
  const types = typesOf(schema);
  if (text === undefined) {
    if (types.length === 0 || types.includes("boolean")) return true;
    throw new UsageError(`The parameter ${name} of ${tool.name} needs a value.`);
  }
  const value = converted(text, schema);
  if (value !== undefined) return value;
  const problem = `The parameter ${name} of ${tool.name} takes ${types.join(" or ")}; not "${text}".`;
  throw new Error(`${problem}\n${describeParameters(tool, "  ")}`);
}

function unknownFlag(tool: Tool, { name }: TrailingFlag): UsageError {
  const meant = nearest(name, Object.keys(propertiesOf(tool)));
  const problem = `--${name} is neither a parameter of ${tool.name} nor a flag of this command.`;
  const advice = meant ? ` Did you mean --${meant}?` : "";
  return new UsageError(`${problem}${advice}\n${describeParameters(tool, "  ")}`);
}

/** The second reading of a command line, in which the tool has first claim on each trailing flag. */
export function readWithTool(
  { head, trailing }: CommandLine,
  tool: Tool,
): { invocation: Invocation; args: Record<string, unknown> } {
  const commandWords = [...head];
  const given: [string, string | undefined][] = [];
  for (const flag of trailing) {
    const name = flag.words[0]?.startsWith("--") ? declaredName(tool, flag.name) : undefined;
    if (name !== undefined) given.push([name, flag.value]);
    else if (isCommandFlag(flag)) commandWords.push(...flag.words);
    else throw unknownFlag(tool, flag);
  }
  const invocation = parseInvocation(commandWords);
  const { json = {}, params = [] } = invocation.action.kind === "exec" ? invocation.action : {};
  const values = new Map<string, unknown>();
  for (const [key, text] of [...params, ...given]) {
    const name = declaredName(tool, key) ?? key;
    const [earlier, value] = [values.get(name), argumentValue(tool, name, text)];
    values.set(name, Array.isArray(earlier) ? earlier.concat(value) : value);
  }
  return { invocation, args: { ...json, ...Object.fromEntries(values) } };
}
