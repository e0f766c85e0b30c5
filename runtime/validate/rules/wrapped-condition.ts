import { replaceTemplates } from "../../templates/scan.ts";
import { isPath } from "../javascript.ts";
import { hasTemplate, isText, isUnder } from "../place.ts";
import type { Rule } from "../rule.ts";

function unwrap(condition: string): string {
  // In quotes, a variable stood for its text; bare, it is that text already.
  const unquoted = condition.replace(/(["'])([$%]\{[^{}]*\})\1/g, "$2").trim();
  return replaceTemplates(unquoted, ({ body, start, end }) =>
    isPath(body) || end - start === unquoted.length ? body.trim() : `(${body})`,
  );
}

export const wrappedCondition: Rule = {
  id: "script/wrapped-condition",
  severity: "warning",
  check({ conditions }, { report }) {
    for (const when of conditions) {
      // A DataMap fills in its templates before the nested document runs.
      if (!isText(when) || !hasTemplate(when.value) || isUnder(when, "data_map")) continue;
      const suggestion = unwrap(when.value);
      if (suggestion === when.value.trim()) continue;
      report(when, `"when" takes bare JavaScript, without "\${…}". Write: ${suggestion}`, { suggestion });
    }
  },
};
