import { compilePattern } from "../../../datamap/template/pattern.ts";
import { field, isText } from "../../place.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf } from "./parts.ts";

export const invalidPattern: Rule = {
  id: "ai/invalid-pattern",
  severity: "warning",
  check(outline, { report }) {
    for (const { expressionLists } of dataMapsOf(outline)) {
      for (const expression of expressionLists.flat()) {
        const pattern = field(expression, "pattern");
        // Plain words are the usual case, and always valid.
        if (!isText(pattern) || /^(?:[\w |]*|\.\*)$/.test(pattern.value)) continue;
        const compiled = compilePattern(pattern.value);
        if (compiled.kind !== "invalid") continue;
        report(pattern, `The pattern ${pattern.value} is not a regular expression: ${compiled.reason}.`);
      }
    }
  },
};
