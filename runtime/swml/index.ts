export * from "./generated.ts";
export type { Dialect } from "../../schema/model.ts";
export { canonicalise } from "../validate/canonical.ts";
export type { Diagnostic, Severity } from "../validate/finding.ts";
export { fixText, type Fixed } from "../validate/fix/fix-text.ts";
export { validateText, type ValidateTextOptions } from "../validate/validate-text.ts";
export { validate, type ValidateOptions, type ValidationResult } from "../validate/validate.ts";
