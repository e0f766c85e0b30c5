import type { Json } from "../../../schema/model.ts";
import { LINE_BREAK } from "../../source/lines.ts";
import type { Source } from "../../source/parse.ts";
import type { SourceEntry, SourceNode, Span } from "../../source/tree.ts";
import { isObject } from "../../support/objects.ts";
import type { Fix } from "../finding.ts";

export interface Edit extends Span {
  text: string;
}

const INDENT = "  ";

const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

function keyText(key: string, { format }: Source): string {
  return format === "yaml" && /^[A-Za-z_][\w-]*$/.test(key) ? key : JSON.stringify(key);
}

/** On one line, which is valid wherever a value can stand. */
function valueText(value: Json, source: Source): string {
  if (Array.isArray(value)) return `[${value.map((item) => valueText(item, source)).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(
    ([key, item]) => `${keyText(key, source)}: ${valueText(item, source)}`,
  );
  return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
}

function wrap(entry: SourceEntry, key: string, source: Source): Edit[] {
  const { text } = source;
  const written = entry.alias ?? entry.node;
  const name = keyText(key, source);
  // From just past the colon, so that an anchor stays with its value.
  const afterColon = entry.key ? text.indexOf(":", entry.key.end) + 1 : written.start;
  if (!entry.key || entry.inFlow) {
    const start = afterColon + text.slice(afterColon, written.end).search(/\S/);
    return [insert(start, `{ ${name}: `), insert(written.end, " }")];
  }
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const indent = " ".repeat(source.positionAt(entry.key.start).column - 1) + INDENT;
  const body = text.slice(afterColon, written.end).trimEnd();
  const laterLines = Array.from(body.matchAll(LINE_BREAK), (match) => match.index + match[0].length);
  return [
    insert(afterColon, `${lineBreak}${indent}${name}:`),
    ...laterLines
      .filter((at) => !/[\r\n]/.test(body.charAt(at)))
      .map((at) => insert(afterColon + at, INDENT)),
  ];
}

/** Turns a list of objects into `joined`, their union, by removing only the punctuation between them. */
function joinItems(list: SourceNode, joined: unknown, text: string): Edit[] | undefined {
  const entries = [...(list.entries?.values() ?? [])];
  const items = entries.flatMap(({ key, alias, node }) => (key || alias || !node.entries ? [] : node));
  if (!isObject(joined) || items.length === 0 || items.length < entries.length) return undefined;
  const one = (at: number, by: string): Edit => ({ start: at, end: at + 1, text: by });
  const braces = items
    .filter(({ start }) => text[start] === "{")
    .flatMap(({ start, end }) => [one(start, ""), one(end - 1, "")]);
  const inner = items
    .flatMap((item) => [...item.entries!])
    .flatMap(([name, { node, alias }]) => (alias ? [] : (joinItems(node, joined[name], text) ?? [])));
  if (text[list.start] === "[") return [one(list.start, "{"), ...braces, ...inner, one(list.end - 1, "}")];
  const dashes = items.map(({ start }) => one(text.lastIndexOf("-", start - 1), " "));
  return braces.length === 0 ? [...dashes, ...inner] : undefined;
}

function rewrite({ key, node, inFlow }: SourceEntry, value: Json, source: Source): Edit[] | undefined {
  const old = source.text.slice(node.start, node.end);
  const joined = joinItems(node, value, source.text);
  if (joined) return joined;
  // Writing a whole structure afresh would lose its comments, its anchors and how its numbers were typed.
  if (node.entries && source.format === "yaml" && /(?:^|[\s[{,])[#&*+]|\b0\d/.test(old)) return undefined;
  if (node.entries && /\d{16}/.test(old)) return undefined;
  const text = valueText(value, source);
  if (old === "" && key) return [insert(source.text.indexOf(":", key.end) + 1, ` ${text}`)];
  const isBlockStep = !key && !inFlow && isObject(value) && Object.keys(value).length === 1;
  const isFlush =
    key && !inFlow && source.positionAt(node.start).column <= source.positionAt(key.start).column;
  const span = { start: node.start, end: node.start + old.trimEnd().length };
  return [replace(span, isBlockStep ? text.slice(2, -2) : isFlush ? INDENT + text : text)];
}

/** The smallest edits that make `fix` at `entry`; undefined where none keeps all that was written. */
export function editsFor(entry: SourceEntry, fix: Fix, source: Source): Edit[] | undefined {
  const { key, node } = entry;
  switch (fix.op) {
    case "rename":
      return key && [replace(key, keyText(fix.key, source))];
    case "quote":
      return [insert(node.start, '"'), insert(node.end, '"')];
    case "wrap":
      return wrap(entry, fix.key, source);
    case "replace":
      return rewrite(entry, fix.value, source);
  }
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
