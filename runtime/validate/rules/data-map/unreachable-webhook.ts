import { field, type Place } from "../../place.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf, has } from "./parts.ts";
import { whyFinal } from "./unreachable-expression.ts";

function isNeverSkipped(webhook: Place, tool: Place): boolean {
  const needed = field(webhook, "require_args").value ?? field(webhook, "required_args").value;
  const required = field(field(tool, "parameters"), "required").value;
  return (
    needed === undefined ||
    (Array.isArray(required) && [needed].flat().some((name) => required.includes(name)))
  );
}

export const unreachableWebhook: Rule = {
  id: "ai/unreachable-webhook",
  severity: "warning",
  check(outline, { report, isFaulty }) {
    for (const { tool, webhooks, expressionLists } of dataMapsOf(outline)) {
      const final = expressionLists[0].map(whyFinal).find(Boolean);
      let obstacle =
        final && `an expression that ${final} answers first. Move it into the webhook's expressions`;
      for (const webhook of webhooks) {
        if (isFaulty(webhook)) continue;
        const answers = has(webhook, "output") || has(webhook, "expressions");
        const reason =
          obstacle ?? (answers ? undefined : "it has neither output nor expressions. Give it an output");
        if (reason) report(webhook, `This webhook is never requested: ${reason}.`);
        else if (isNeverSkipped(webhook, tool)) {
          obstacle =
            "only the first eligible one runs, even if it fails. Use a fallback output, a second function, or require_args on optional parameters";
        }
      }
    }
  },
};
