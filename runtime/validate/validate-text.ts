import { capped } from "../source/limits.ts";
import { parseSource, type Source } from "../source/parse.ts";
import type { SourceFinding, Span } from "../source/tree.ts";
import { asTyped } from "./as-typed.ts";
import type { Diagnostic } from "./finding.ts";
import {
  diagnosticOf,
  findingsOf,
  resultOf,
  type ValidateOptions,
  type ValidationResult,
} from "./validate.ts";

export interface ValidateTextOptions extends ValidateOptions {
  /** Copied to each diagnostic. */
  file?: string;
}

/** A diagnostic and the stretch of text that it is about. */
export interface Marked {
  diagnostic: Diagnostic;
  span: Span;
}

function spanOf(source: Source, { span, pointer, atKey, excerpt }: SourceFinding): Span {
  const whole = span ?? source.spanOf(pointer, atKey);
  const offset = excerpt ? source.text.slice(whole.start, whole.end).indexOf(excerpt) : -1;
  if (!excerpt || offset < 0) return whole;
  return { start: whole.start + offset, end: whole.start + offset + excerpt.length };
}

function findingsInText(source: Source, options: ValidateOptions): SourceFinding[] {
  const inValue = findingsOf(source.value, options).map((finding) => asTyped(source, finding));
  const named = new Set(source.doubts.length > 0 ? inValue.map(({ pointer }) => pointer) : []);
  const inText = [...source.findings, ...source.doubts.filter(({ pointer }) => !named.has(pointer))];
  return [...inText.filter(({ rule }) => !options.disable?.includes(rule)), ...inValue];
}

/** The diagnostics of a parsed text, in the order of their places. */
export function markSource(source: Source, options: ValidateTextOptions = {}): Marked[] {
  const { file } = options;
  const findings = source.value === undefined ? source.findings : findingsInText(source, options);
  // A mistake under a YAML anchor is found again through each alias, but is written once.
  const marked = new Map<string, Marked>();
  for (const finding of capped(findings)) {
    const span = spanOf(source, finding);
    const identity = `${span.start} ${finding.message}`;
    if (marked.has(identity)) continue;
    const diagnostic = diagnosticOf(finding);
    if (file !== undefined) diagnostic.file = file;
    marked.set(identity, { diagnostic: Object.assign(diagnostic, source.positionAt(span.start)), span });
  }
  return [...marked.values()].sort((a, b) => a.span.start - b.span.start);
}

/** Explains every mistake in SWML written as JSON or YAML, with its line and column. It never throws on bad input. */
export function validateText(text: string, options: ValidateTextOptions = {}): ValidationResult {
  return resultOf(markSource(parseSource(text, options.file), options).map(({ diagnostic }) => diagnostic));
}
