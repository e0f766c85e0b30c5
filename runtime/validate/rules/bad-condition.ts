import { isEveryday, LONGEST_EXPRESSION, syntaxProblem } from "../javascript.ts";
import { isLiteral } from "../place.ts";
import type { Rule } from "../rule.ts";

export const badCondition: Rule = {
  id: "script/bad-condition",
  severity: "error",
  check({ conditions }, { report }) {
    for (const when of conditions) {
      if (!isLiteral(when) || isEveryday(when.value) || when.value.includes("{{")) continue;
      if (when.value.length > LONGEST_EXPRESSION) {
        const message = `This condition is longer than the platform's limit of ${LONGEST_EXPRESSION} characters.`;
        report(when, message, { severity: "warning" });
        continue;
      }
      const problem = syntaxProblem(when.value);
      if (problem) report(when, `This condition is not a JavaScript expression: ${problem}.`);
    }
  },
};
