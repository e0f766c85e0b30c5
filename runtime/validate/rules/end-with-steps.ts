import { field, items } from "../place.ts";
import type { Rule } from "../rule.ts";

export const endWithSteps: Rule = {
  id: "ai/end-with-steps",
  severity: "warning",
  check({ contexts }, { report }) {
    for (const { steps } of contexts) {
      for (const step of steps) {
        const moves = field(step, "valid_steps");
        if (field(step, "end").value !== true || items(moves).length === 0) continue;
        report(
          moves,
          'A step with "end" leaves step mode, so its "valid_steps" are never taken. Remove one of the two.',
        );
      }
    }
  },
};
