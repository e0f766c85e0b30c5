import { field, items } from "../place.ts";
import type { Rule } from "../rule.ts";

export const duplicateElse: Rule = {
  id: "script/duplicate-else",
  severity: "warning",
  check({ steps }, { report }) {
    for (const { verb, config, branches } of steps) {
      if (branches.length < 2) continue;
      const fallbacks = items(verb === "cond" ? config : field(config, "result"))
        .filter((clause) => field(clause, "when").value === undefined)
        .map((clause) => field(clause, "else"))
        .filter(({ value }) => value !== undefined);
      for (const extra of fallbacks.slice(1)) {
        report(extra, 'A list of conditions takes one "else", and this is a second. Merge the two.');
      }
    }
  },
};
