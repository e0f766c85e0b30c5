import { callingVerbNames } from "../../generated/calling/guards.ts";
import { messagingVerbNames } from "../../generated/messaging/guards.ts";
import type { Dialect } from "../../schema/model.ts";
import { nearest } from "../support/spelling.ts";
import type { Outline, Step } from "./outline.ts";
import { field } from "./place.ts";

const ONLY_IN_MESSAGING = messagingVerbNames.filter((verb) => !callingVerbNames.includes(verb));

function byVariables({ texts, switches }: Outline): Dialect | undefined {
  const variables = switches.map((choice) => field(choice, "variable").value);
  if (variables.some((variable) => typeof variable === "string" && variable.startsWith("message.")))
    return "messaging";
  if (texts.some(({ value }) => /[$%]\{message\./.test(value))) return "messaging";
  return texts.some(({ value }) => /\$\{|%\{call\./.test(value)) ? "calling" : undefined;
}

/**
 * The dialect that a document is meant to be in: by the verbs that only one dialect has, else by its
 * variables, else by which has fewer errors.
 */
export function detectDialect(outline: Outline, errorsIn: (dialect: Dialect) => number): Dialect {
  const { steps } = outline;
  let messaging = 0;
  for (const { verb } of steps) if (ONLY_IN_MESSAGING.includes(verb)) messaging++;
  const isForeign = ({ verb }: Step): boolean => !messagingVerbNames.includes(verb);
  if (messaging === 0 && steps.some(isForeign) && errorsIn("calling") === 0) return "calling";

  const foreign = steps.filter(isForeign).map(({ verb }) => verb);
  const calling = foreign.filter((verb) => callingVerbNames.includes(verb)).length;
  if (messaging + calling > 0) return messaging >= calling ? "messaging" : "calling";
  if (foreign.some((verb) => nearest(verb, ONLY_IN_MESSAGING))) return "messaging";
  const isBetter = (): boolean => errorsIn("calling") > 0 && errorsIn("messaging") < errorsIn("calling");
  return byVariables(outline) ?? (isBetter() ? "messaging" : "calling");
}
