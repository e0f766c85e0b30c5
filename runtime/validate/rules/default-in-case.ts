import { field } from "../place.ts";
import type { Rule } from "../rule.ts";

export const defaultInCase: Rule = {
  id: "script/default-in-case",
  severity: "warning",
  check({ switches }, { report }) {
    for (const choice of switches) {
      const inner = field(field(choice, "case"), "default");
      if (inner.value === undefined || field(choice, "default").value !== undefined) continue;
      const message =
        'Under "case", this runs only when the value is the word "default". To catch other values, put it level with "case".';
      report(inner, message, { atKey: true });
    }
  },
};
