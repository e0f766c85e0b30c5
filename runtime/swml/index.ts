export type * from "../../generated/calling/types.ts";
export type * from "../../generated/messaging/types.ts";
export { actions } from "../../generated/calling/actions.ts";
export { swml, type CallingBuilder, type CallingSectionBuilder } from "../../generated/calling/builder.ts";
export {
  isCallingDocument,
  isCallingStep,
  isSwaigAction,
  isSwaigResponse,
} from "../../generated/calling/guards.ts";
export { verbs } from "../../generated/calling/verbs.ts";
export {
  messaging,
  type MessagingBuilder,
  type MessagingSectionBuilder,
} from "../../generated/messaging/builder.ts";
export { isMessagingDocument, isMessagingStep } from "../../generated/messaging/guards.ts";
export { messagingVerbs } from "../../generated/messaging/verbs.ts";
export type { Dialect } from "../../schema/model.ts";
export { canonicalise } from "../validate/canonical.ts";
export type { Diagnostic, Severity } from "../validate/finding.ts";
export { fixText, type Fixed } from "../validate/fix/fix-text.ts";
export { validateText, type ValidateTextOptions } from "../validate/validate-text.ts";
export { validate, type ValidateOptions, type ValidationResult } from "../validate/validate.ts";
