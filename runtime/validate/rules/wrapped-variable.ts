import { field, isText, isUnder } from "../place.ts";
import type { Rule } from "../rule.ts";

export const wrappedVariable: Rule = {
  id: "script/wrapped-variable",
  severity: "warning",
  check({ switches }, { report }) {
    for (const choice of switches) {
      const variable = field(choice, "variable");
      if (!isText(variable) || isUnder(variable, "data_map")) continue;
      const suggestion = /^\s*[$%]\{([^{}]+)\}\s*$/.exec(variable.value)?.[1]?.trim();
      if (suggestion === undefined) continue;
      report(variable, `"variable" takes a bare path, without "\${…}". Write "${suggestion}".`, {
        suggestion,
      });
    }
  },
};
