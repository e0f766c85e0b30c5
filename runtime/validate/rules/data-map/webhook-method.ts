import { field, isText } from "../../place.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf, has } from "./parts.ts";

export const webhookMethod: Rule = {
  id: "ai/webhook-method",
  severity: "warning",
  check(outline, { report }) {
    for (const { webhooks } of dataMapsOf(outline)) {
      for (const webhook of webhooks) {
        const method = field(webhook, "method");
        if (!isText(method)) continue;
        const written = method.value.toUpperCase();
        const hasBody = has(webhook, "params") || field(webhook, "input_args_as_params").value === true;
        if (written === "POST" || (written === "GET" && !hasBody)) continue;
        const message =
          written === "GET"
            ? 'This GET is sent as a POST, because "params" is the body. Put a query in the URL.'
            : `This ${written} is sent as a ${hasBody ? "POST" : "GET"}: a DataMap makes no other requests. Use a function with a handler.`;
        report(method, message);
      }
    }
  },
};
