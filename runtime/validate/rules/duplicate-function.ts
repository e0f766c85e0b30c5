import { brief } from "../advice.ts";
import { field, repeats } from "../place.ts";
import type { Rule } from "../rule.ts";

export const duplicateFunction: Rule = {
  id: "ai/duplicate-function",
  severity: "warning",
  check({ agents }, { report }) {
    for (const { tools } of agents) {
      for (const name of repeats(tools.map(({ place }) => field(place, "function")))) {
        const message = `A function "${brief(name.value)}" is already defined, and only one of the two can be called. Rename one.`;
        report(name, message);
      }
    }
  },
};
