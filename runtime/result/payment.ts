import type { PayParameters, PayPromptAction, PayPrompts } from "../../generated/calling/types.ts";

export type PaymentActionType = PayPromptAction["type"] | Lowercase<PayPromptAction["type"]>;

export function paymentAction(type: PaymentActionType, phrase: string): PayPromptAction {
  if (type === "Say" || type === "say") return { type: "Say", phrase };
  if (type === "Play" || type === "play") return { type: "Play", phrase };
  throw new TypeError(`A payment action is "Say" or "Play", not "${String(type)}".`);
}

/** `step` is the platform's name, such as `expiration-date`, or the same with underscores. */
export function paymentPrompt(
  step: string,
  actions: readonly PayPromptAction[],
  cardType?: string | null,
  errorType?: string | null,
): PayPrompts {
  const name = step.replaceAll("_", "-").replace(/^card-number$/, "payment-card-number");
  const prompt: PayPrompts = { for: name, actions: [...actions] };
  if (cardType) prompt.card_type = cardType;
  if (errorType) prompt.error_type = errorType;
  return prompt;
}

export function paymentParameter(name: string, value: string): PayParameters {
  return { name, value };
}
