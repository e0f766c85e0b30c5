import type { Rule } from "../../rule.ts";
import { dataMapsOf, has } from "./parts.ts";

export const noOutput: Rule = {
  id: "ai/data-map-without-output",
  severity: "warning",
  check(outline, { report, isFaulty }) {
    for (const { place, webhooks, expressionLists } of dataMapsOf(outline)) {
      if (webhooks.length > 0 || expressionLists[0].length > 0 || has(place, "output") || isFaulty(place))
        continue;
      report(
        place,
        "This data_map can only answer with an error. Give it an expression, a webhook or an output.",
      );
    }
  },
};
