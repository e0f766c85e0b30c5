import { pointerSegments } from "../support/pointer.ts";
import type { Finding } from "../validate/finding.ts";

/** Offsets into a text; `end` is just past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** Where a value is written. YAML aliases and merge keys lead to the node that has the anchor. */
export interface SourceNode extends Span {
  /** The members of an object or list, by key or index. */
  entries?: Map<string, SourceEntry>;
}

export interface SourceEntry {
  key?: Span;
  node: SourceNode;
  /** Where the alias stands, if `node` is written elsewhere. */
  alias?: Span;
  /** It stands inside `{}` or `[]`, as all JSON does. */
  inFlow?: boolean;
}

/** A mistake in the text itself, which has a place even where there is no value to point at. */
export interface SourceFinding extends Finding {
  span?: Span;
}

/** What a parser makes of a text. Without `value`, the findings say why. */
export interface Reading {
  value?: unknown;
  root?: SourceNode;
  findings: SourceFinding[];
  /** Warnings of text that parses, but probably not as it was meant. */
  doubts?: SourceFinding[];
}

/** Ends a parse at a mistake that leaves the rest of the text without meaning. */
export class Unreadable extends Error {
  readonly finding: SourceFinding;

  constructor(finding: Finding, start: number, end = start + 1) {
    super(finding.message);
    this.finding = { ...finding, span: { start, end } };
  }
}

export const SPECIAL_SPACE = "This is a no-break or other special space. Type a plain space.";

export function syntaxFinding(name: string, message: string, pointer = ""): Finding {
  return { rule: `syntax/${name}`, severity: "error", message, pointer };
}

export function duplicateKey(key: string, pointer: string, span: Span): SourceFinding {
  const message = `Duplicate key "${key}": one of its two values would be lost. Remove or rename one.`;
  return { ...syntaxFinding("duplicate-key", message, pointer), span };
}

/** Assigns a key that came from outside, for which `__proto__` must be a key like any other. */
export function setMember(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

/** The entry at `pointer`, or else at the longest part of it that exists. */
export function entryAt(root: SourceNode, pointer: string): { entry: SourceEntry; exact: boolean } {
  let entry: SourceEntry = { node: root };
  for (const segment of pointerSegments(pointer)) {
    const next = entry.node.entries?.get(segment);
    if (!next) return { entry, exact: false };
    entry = next;
  }
  return { entry, exact: true };
}
