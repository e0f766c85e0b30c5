import { jsonParser } from "../libraries/parsers.ts";
import { childPointer } from "../support/pointer.ts";
import { limitFinding, LIMITS } from "./limits.ts";
import {
  duplicateKey,
  setMember,
  SPECIAL_SPACE,
  syntaxFinding,
  Unreadable,
  type Reading,
  type SourceNode,
  type Span,
} from "./tree.ts";

/** NaN past the depth limit. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= LIMITS.depth) return Number.NaN;
  const members = Object.values(value);
  let keys = Array.isArray(value) ? 0 : members.length;
  for (const member of members) keys += countKeys(member, depth + 1);
  return keys;
}

/** The value of JSON that surely has no mistake, by the engine's own parser; else undefined. */
export function readCleanJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // `JSON.parse` drops duplicate keys silently, which leaves fewer than were written.
    return countKeys(value, 0) === (text.match(/"\s*:/g)?.length ?? 0) ? value : undefined;
  } catch {
    return undefined;
  }
}

const ADVICE: Record<string, string> = {
  UnexpectedEndOfString: 'This string is not closed on its line. Close it, or write the line break as "\\n".',
  InvalidCharacter: 'This string holds a raw tab or control character. Write it as an escape, such as "\\t".',
  InvalidEscapeCharacter: 'This string has an unknown escape. Write a backslash as "\\\\".',
  InvalidUnicode: 'In this string "\\u" is not followed by four hexadecimal digits.',
  UnexpectedEndOfNumber: "This number is incomplete.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A colon is missing before this.",
  CommaExpected: "A comma is missing before this.",
  CloseBraceExpected: 'A closing brace "}" is missing.',
  CloseBracketExpected: 'A closing bracket "]" is missing.',
  EndOfFileExpected: "Text follows the end of the document. Is there one closing brace too many?",
};

function advice(code: string, found: string, closer: string): string {
  if (closer !== "" && found !== closer && (found === "}" || found === "]")) {
    return `Found "${found}" where "${closer}" is due. Is there one closing brace or bracket too many, or too few?`;
  }
  if (code !== "InvalidSymbol") return ADVICE[code] ?? "This is not JSON.";
  if (/^[“”‘’]/.test(found)) return "JSON needs straight double quotes, not curly ones.";
  if (/^\s/.test(found)) return SPECIAL_SPACE;
  return `Unexpected ${found.slice(0, 30)}: in JSON, keys and text stand in double quotes.`;
}

interface Open {
  node: Required<SourceNode>;
  value: unknown[] | object;
  pointer: string;
  name: string;
  key?: Span;
}

/** Reads JSON with positions, carrying on past comments, trailing commas and duplicate keys. */
export function readJson(text: string): Reading {
  const { visit, printParseErrorCode } = jsonParser();
  const reading: Reading = { findings: [] };
  const open: Open[] = [];
  let danglingComma: number | undefined;

  const note = (name: string, message: string, start: number, length: number): void => {
    const finding = syntaxFinding(name, message, open.at(-1)?.pointer);
    reading.findings.push({ ...finding, span: { start, end: start + length } });
  };
  const add = (value: unknown, node: SourceNode): void => {
    danglingComma = undefined;
    const parent = open.at(-1);
    if (!parent) return void Object.assign(reading, { value, root: node });
    if (Array.isArray(parent.value)) parent.name = String(parent.value.push(value) - 1);
    else setMember(parent.value, parent.name, value);
    parent.node.entries.set(parent.name, { key: parent.key, node, inFlow: true });
  };
  const begin = (value: Open["value"], start: number): void => {
    if (open.length >= LIMITS.depth) throw new Unreadable(limitFinding("depth"), start);
    const node = { start, end: start + 1, entries: new Map() };
    add(value, node);
    const parent = open.at(-1);
    open.push({ node, value, name: "", pointer: parent ? childPointer(parent.pointer, parent.name) : "" });
  };
  const end = (offset: number): void => {
    if (danglingComma !== undefined) {
      note("trailing-comma", "JSON allows no trailing comma. Remove it.", danglingComma, 1);
    }
    danglingComma = undefined;
    open.pop()!.node.end = offset + 1;
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (value, start, length) => add(value, { start, end: start + length }),
      onObjectProperty(name, start, length) {
        const parent = open.at(-1)!;
        parent.name = name;
        parent.key = { start, end: start + length };
        if (!parent.node.entries.has(name)) return;
        reading.findings.push(duplicateKey(name, childPointer(parent.pointer, name), parent.key));
      },
      onSeparator(character, offset) {
        danglingComma = character === "," ? offset : undefined;
      },
      onComment: (offset, length) => note("comment", "JSON allows no comments. Remove it.", offset, length),
      onError(code, offset, length) {
        const closer = open.length === 0 ? "" : Array.isArray(open.at(-1)?.value) ? "]" : "}";
        const message = advice(printParseErrorCode(code), text.slice(offset, offset + length), closer);
        const start = Math.min(offset, text.trimEnd().length - 1);
        throw new Unreadable(syntaxFinding("json", message, open.at(-1)?.pointer), start, start + length);
      },
    },
    { allowTrailingComma: true },
  );
  return reading;
}
