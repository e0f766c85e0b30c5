import type { Json } from "../../schema/model.ts";

export type Severity = "error" | "warning";

export interface Diagnostic {
  /** Starts with `syntax/`, `schema/`, `limit/`, `script/`, `ai/` or `template/`. */
  rule: string;
  severity: Severity;
  message: string;
  /** A JSON Pointer into the document. */
  pointer: string;
  /** The likely fix: the word that was meant, or the canonical form. */
  suggestion?: string;
  file?: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
}

/** An unambiguous rewrite of what a finding points at. */
export type Fix =
  | { op: "replace"; value: Json }
  /** Moves the value under `key` in a new object, leaving its text as it is. */
  | { op: "wrap"; key: string }
  /** Turns a number into a string of the very characters that were typed, such as `+1555…` or `007`. */
  | { op: "quote" }
  | { op: "rename"; key: string };

/** A diagnostic before it is placed in a source text. */
export interface Finding extends Omit<Diagnostic, "file" | "line" | "column"> {
  /** The pointer's last key is at fault, rather than its value. */
  atKey?: true;
  /** The part of a long string that is at fault. */
  excerpt?: string;
  fix?: Fix;
}

export function isError({ severity }: Pick<Diagnostic, "severity">): boolean {
  return severity === "error";
}
