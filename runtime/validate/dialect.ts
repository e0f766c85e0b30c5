import type { CallingVerbName } from "../../generated/calling/types.ts";
import type { MessagingVerbName } from "../../generated/messaging/types.ts";
import type { Dialect } from "../../schema/model.ts";
import { modelOf } from "../model/embedded.ts";
import { members } from "../model/navigate.ts";
import { nearest } from "../support/spelling.ts";
import type { Outline, Step } from "./outline.ts";
import { field } from "./place.ts";

/** The compiler keeps this in step with the schemas, and it spares a clean document loading the calling model. */
const ONLY_IN_MESSAGING = Object.keys({ reply: 0, receive: 0 } satisfies Record<
  Exclude<MessagingVerbName, CallingVerbName>,
  0
>);

const verbSets: Partial<Record<Dialect, Set<string>>> = {};

function verbsOf(dialect: Dialect): Set<string> {
  return (verbSets[dialect] ??= new Set(members(modelOf(dialect), "step").map(({ name }) => name)));
}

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
  const isForeign = ({ verb }: Step): boolean => !verbsOf("messaging").has(verb);
  if (messaging === 0 && steps.some(isForeign) && errorsIn("calling") === 0) return "calling";

  const foreign = steps.filter(isForeign).map(({ verb }) => verb);
  const calling = foreign.filter((verb) => verbsOf("calling").has(verb)).length;
  if (messaging + calling > 0) return messaging >= calling ? "messaging" : "calling";
  if (foreign.some((verb) => nearest(verb, ONLY_IN_MESSAGING))) return "messaging";
  const isBetter = (): boolean => errorsIn("calling") > 0 && errorsIn("messaging") < errorsIn("calling");
  return byVariables(outline) ?? (isBetter() ? "messaging" : "calling");
}
