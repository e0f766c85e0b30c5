import { matchesEverything } from "../../../datamap/template/pattern.ts";
import { field, isText, type Place } from "../../place.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf, has } from "./parts.ts";

/** Why an expression answers whatever it is given, if it does. */
export function whyFinal(expression: Place): string | undefined {
  if (has(expression, "nomatch-output")) return "has a no-match output";
  const pattern = field(expression, "pattern");
  return isText(pattern) && matchesEverything(pattern.value) ? "matches everything" : undefined;
}

export const unreachableExpression: Rule = {
  id: "ai/unreachable-expression",
  severity: "warning",
  check(outline, { report }) {
    for (const { expressionLists } of dataMapsOf(outline)) {
      for (const expressions of expressionLists) {
        const last = expressions.findIndex(whyFinal);
        const [final, next] = [expressions[last], expressions[last + 1]];
        if (!final || !next) continue;
        report(
          next,
          `This expression is never tried, because the one before it ${whyFinal(final)} and the first output wins. Put that one last.`,
        );
      }
    }
  },
};
