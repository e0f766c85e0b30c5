import { isEveryday, LONGEST_EXPRESSION, parseExpression } from "../javascript.ts";
import { isLiteral } from "../place.ts";
import type { Rule } from "../rule.ts";

export const assignmentInCondition: Rule = {
  id: "script/assignment-in-condition",
  severity: "warning",
  check({ conditions }, { report }) {
    for (const when of conditions) {
      if (!isLiteral(when) || when.value.length > LONGEST_EXPRESSION) continue;
      if (!/[^=!<>]=[^=>]/.test(when.value) || isEveryday(when.value)) continue;
      const parsed = parseExpression(when.value);
      if ("problem" in parsed || parsed.expression.type !== "AssignmentExpression") continue;
      const { operator, left } = parsed.expression;
      if (operator !== "=") continue;
      const suggestion = when.value.slice(0, left.end) + when.value.slice(left.end).replace("=", "==");
      report(when, `A single "=" assigns rather than compares. Write: ${suggestion}`, { suggestion });
    }
  },
};
