import { isObject, own } from "../support/objects.ts";
import type { Call, Frame } from "./call.ts";
import { noMatch, switchValue } from "./choice.ts";
import type { FlowStep } from "./flow.ts";
import { PLATFORM } from "./limits.ts";
import { settle } from "./outcomes.ts";
import { Fault } from "./result.ts";
import { Expander } from "./variables.ts";
import { fieldsOf, listOf, textOf } from "./verb.ts";

function chosenReply(call: Call, frame: Frame, config: unknown): unknown {
  const choice = fieldsOf(config).switch;
  if (!isObject(choice)) return config;
  const variable = textOf(choice.variable);
  const value = switchValue(call, frame, variable, textOf(choice.transform));
  const chosen = own(fieldsOf(choice.case), value) ?? choice.default;
  if (chosen === undefined) throw new Fault("swml_switch_no_match", noMatch(variable, value));
  return chosen;
}

/** Answers a message. */
export async function reply(call: Call, frame: Frame, step: FlowStep): Promise<void> {
  const chosen = await new Expander(call, frame).value(chosenReply(call, frame, step.config));
  const args = isObject(chosen) ? chosen : { body: chosen };
  call.record(step, args);
  const body = textOf(args.body);
  const media = listOf(args.media).map(textOf);
  const refused = (!body && media.length === 0) || media.length > PLATFORM.messageMedia;
  const result = settle(call, step.verb, args, refused ? { result: "failed" } : undefined);
  const parts = [
    args.to && `to ${textOf(args.to)}:`,
    body && `"${body}"`,
    ...media,
    result === "failed" && "→ failed",
  ];
  call.note(step.verb, parts.filter(Boolean).join(" "));
  if (result !== "failed") call.heard.push(...(body ? [body] : []), ...media);
}
