import type { Dialect } from "../../schema/model.ts";
import { capped, limitFinding } from "../source/limits.ts";
import { detectDialect } from "./dialect.ts";
import { isError, type Diagnostic, type Finding } from "./finding.ts";
import { lint } from "./lint.ts";
import { outlineAt } from "./outline.ts";
import { rootPlace } from "./place.ts";
import type { Rule } from "./rule.ts";
import { rulesFor } from "./rules/index.ts";
import { schemaFindings } from "./schema/explain.ts";
import { Survey } from "./survey.ts";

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
  { dialect, disable }: ValidateOptions = {},
  only?: readonly Rule[],
): Finding[] {
  const root = rootPlace(value);
  const { limit, texts } = new Survey(root);
  if (limit) return [limitFinding(limit)];
  const explained: Partial<Record<Dialect, Finding[]>> = {};
  const explain = (as: Dialect): Finding[] => (explained[as] ??= schemaFindings(value, as));
  const outline = outlineAt(root, texts);
  const rules = only ?? rulesFor(outline);
  outline.dialect = dialect ?? detectDialect(outline, (as) => explain(as).filter(isError).length);
  const isOn = (id: string): boolean => !disable?.includes(id);
  const findings = lint(
    outline,
    disable ? rules.filter(({ id }) => isOn(id)) : rules,
    explain(outline.dialect),
  );
  return disable ? capped(findings).filter(({ rule }) => isOn(rule)) : capped(findings);
}

export function diagnosticOf({ rule, severity, message, pointer, suggestion }: Finding): Diagnostic {
  const diagnostic: Diagnostic = { rule, severity, message, pointer };
  if (suggestion !== undefined) diagnostic.suggestion = suggestion;
  return diagnostic;
}

export function resultOf(diagnostics: Diagnostic[]): ValidationResult {
  return { valid: !diagnostics.some(isError), diagnostics };
}

/** Explains every mistake in a parsed SWML document. It never throws on bad input. */
export function validate(value: unknown, options?: ValidateOptions): ValidationResult {
  return resultOf(findingsOf(value, options).map(diagnosticOf));
}
