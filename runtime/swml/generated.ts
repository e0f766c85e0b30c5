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
