import { isCallingStep } from "../../generated/calling/guards.ts";
import { schemaFindings } from "../validate/schema/explain.ts";
import type { Call } from "./call.ts";

/** A variable can bring in a value that the schema would have refused, had it been written out. */
export function warnOfExpanded(call: Call, verb: string, args: unknown): void {
  const step = { [verb]: args };
  if (call.dialect !== "calling" || isCallingStep(step)) return;
  for (const { rule, message } of schemaFindings({ sections: { main: [step] } }, "calling"))
    if (rule === "schema/invalid-value") call.warn(`Once expanded, ${message}`);
}
