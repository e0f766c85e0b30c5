import { brief } from "../advice.ts";
import { labelOf } from "../flow.ts";
import { repeats } from "../place.ts";
import type { Rule } from "../rule.ts";

export const duplicateLabel: Rule = {
  id: "script/duplicate-label",
  severity: "warning",
  check({ sections }, { report }) {
    for (const { steps } of sections) {
      if (!steps.some(labelOf)) continue;
      for (const label of repeats(steps.flatMap((step) => labelOf(step) ?? []))) {
        report(label, `This section already has a label "${brief(label.value)}". Rename one of the two.`);
      }
    }
  },
};
