import { isCallingDocument, isCallingStep } from "../../generated/calling/guards.ts";
import type { AiConfig, CallingStep } from "../../generated/calling/types.ts";
import { isMessagingDocument } from "../../generated/messaging/guards.ts";
import type { Dialect } from "../../schema/model.ts";
import type { Diagnostic } from "../validate/finding.ts";
import { validate } from "../validate/validate.ts";
import type { SwmlDocument } from "./config.ts";

/** A configuration that would render invalid SWML. */
export class ConfigurationError extends Error {
  override readonly name = "ConfigurationError";
  readonly diagnostics: readonly Diagnostic[];

  /** `root` is the part of each pointer that the user never wrote. */
  constructor(subject: string, diagnostics: readonly Diagnostic[], root = "") {
    const lines = diagnostics.map(
      ({ pointer, message }) => `\n  ${pointer.slice(root.length) || "/"}: ${message}`,
    );
    super(`${subject} would render invalid SWML:${lines.join("")}`);
    this.diagnostics = diagnostics;
  }
}

/** A copy as JSON would carry it, which later changes to the original cannot reach. */
export function snapshot<Value>(value: Value): Value {
  return typeof value === "object" ? (JSON.parse(JSON.stringify(value)) as Value) : value;
}

/** Only the schema can judge part of a document; the other rules would miss what surrounds it. */
function schemaDiagnostics(document: unknown, dialect?: Dialect): Diagnostic[] {
  return validate(document, { dialect }).diagnostics.filter(({ rule }) => /^(schema|limit)\//.test(rule));
}

export function checkStep(subject: string, step: unknown): asserts step is CallingStep {
  if (isCallingStep(step)) return;
  throw new ConfigurationError(
    subject,
    schemaDiagnostics({ sections: { main: [step] } }, "calling"),
    "/sections/main/0",
  );
}

export function checkDocument(subject: string, document: unknown): void {
  if (isCallingDocument(document) || isMessagingDocument(document)) return;
  throw new ConfigurationError(subject, schemaDiagnostics(document));
}

const uncheckedSteps = new WeakSet<object>();

/** A step that the schema does not know yet, which `diagnosticsOf` leaves alone. */
export function uncheckedStep(verb: string, config: unknown): CallingStep {
  const step: object = snapshot({ [verb]: config });
  uncheckedSteps.add(step);
  return step as CallingStep;
}

/** What every rule of the validator finds in a whole document. */
export function diagnosticsOf(document: SwmlDocument): Diagnostic[] {
  const exempt = document.sections.main.flatMap((step, index) =>
    uncheckedSteps.has(step) ? `/sections/main/${index}/` : [],
  );
  const { diagnostics } = validate(document);
  return diagnostics.filter(({ pointer }) => !exempt.some((prefix) => `${pointer}/`.startsWith(prefix)));
}

export function refuseErrors(subject: string, diagnostics: readonly Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new ConfigurationError(subject, errors);
}

export const ANY_PROMPT: AiConfig["prompt"] = { text: "" };

/** Checks part of an `ai` verb alone, so that the mistake is reported by the call that made it. */
export function checkAi(subject: string, part: Partial<AiConfig>): void {
  checkStep(subject, { ai: { prompt: ANY_PROMPT, ...part } });
}
