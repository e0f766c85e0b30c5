import { brief } from "../advice.ts";
import { field, repeats } from "../place.ts";
import type { Rule } from "../rule.ts";

export const duplicateStep: Rule = {
  id: "ai/duplicate-step",
  severity: "error",
  check({ contexts }, { report }) {
    for (const { name: context, steps } of contexts) {
      for (const name of repeats(steps.map((step) => field(step, "name")))) {
        report(name, `Context "${brief(context)}" already has a step "${brief(name.value)}". Rename one.`);
      }
    }
  },
};
