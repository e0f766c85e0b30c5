import { STEP_FUNCTIONS } from "../contexts.ts";
import { field, isText } from "../place.ts";
import type { Rule } from "../rule.ts";

export const reservedFunction: Rule = {
  id: "ai/reserved-function",
  severity: "error",
  check({ tools }, { report }) {
    for (const { place, agent } of tools) {
      const name = field(place, "function");
      if (agent.contexts.length === 0 || !isText(name) || !STEP_FUNCTIONS.includes(name.value)) continue;
      report(name, `With contexts, the platform defines "${name.value}" itself. Rename this function.`);
    }
  },
};
