import { referencesIn } from "../../../datamap/template/reference.ts";
import { callPathOf } from "../../../datamap/template/stages.ts";
import { field } from "../../place.ts";
import { textsWithBraces } from "../../survey.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf } from "./parts.ts";

export const headerTemplate: Rule = {
  id: "template/in-header",
  severity: "warning",
  check(outline, { report }) {
    for (const { webhooks } of dataMapsOf(outline)) {
      for (const header of webhooks.flatMap((webhook) => textsWithBraces(field(webhook, "headers")))) {
        // Other names may be the script's variables, filled in before the AI starts.
        const reference = referencesIn(header.value).find(({ path }) => callPathOf(path) !== undefined);
        if (!reference) continue;
        report(
          header,
          `${reference.text} is sent as written, because a webhook's headers are not expanded. Write the value itself, or send it in the URL or the body.`,
          { excerpt: reference.text },
        );
      }
    }
  },
};
