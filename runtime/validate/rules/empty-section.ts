import type { Rule } from "../rule.ts";

export const emptySection: Rule = {
  id: "script/empty-section",
  severity: "error",
  check({ sections }, { report }) {
    for (const { name, place } of sections) {
      if (!Array.isArray(place.value) || place.value.length > 0) continue;
      report(place, `Section "${name}" is empty, which the platform refuses. Give it at least one step.`);
    }
  },
};
