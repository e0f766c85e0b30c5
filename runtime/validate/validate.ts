import type { Dialect } from "../../schema/model.ts";
import { limitFinding } from "../source/limits.ts";
import type { Diagnostic, Finding } from "./finding.ts";
import { lint } from "./lint.ts";
import { brokenLimit } from "./measure.ts";
import { outlineOf } from "./outline.ts";
import { RULES } from "./rules/index.ts";

export interface ValidateOptions {
  /** Detected from the verbs by default. */
  dialect?: Dialect;
  /** Ids of rules to turn off, such as `script/unused-section`. */
  disable?: readonly string[];
}

export interface ValidationResult {
  /** No diagnostic is an error. */
  valid: boolean;
  diagnostics: Diagnostic[];
}

export function findingsOf(
  value: unknown,
  { dialect = "calling", disable }: ValidateOptions = {},
  rules = RULES,
): Finding[] {
  const limit = brokenLimit(value);
  if (limit) return [limitFinding(limit)];
  const findings = lint(outlineOf(value, dialect), rules);
  return disable ? findings.filter(({ rule }) => !disable.includes(rule)) : findings;
}

export function diagnosticOf({ rule, severity, message, pointer, suggestion }: Finding): Diagnostic {
  const diagnostic: Diagnostic = { rule, severity, message, pointer };
  if (suggestion !== undefined) diagnostic.suggestion = suggestion;
  return diagnostic;
}

export function resultOf(diagnostics: Diagnostic[]): ValidationResult {
  return { valid: diagnostics.every(({ severity }) => severity !== "error"), diagnostics };
}

/** Explains every mistake in a parsed SWML document. It never throws on bad input. */
export function validate(value: unknown, options?: ValidateOptions): ValidationResult {
  return resultOf(findingsOf(value, options).map(diagnosticOf));
}
