import { spellReplyPath } from "../../../datamap/template/stages.ts";
import { field, isText } from "../../place.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf } from "./parts.ts";

export const foreachKey: Rule = {
  id: "template/foreach-key",
  severity: "warning",
  check(outline, { report }) {
    for (const { webhooks } of dataMapsOf(outline)) {
      for (const webhook of webhooks) {
        const key = field(field(webhook, "foreach"), "input_key");
        if (!isText(key)) continue;
        const bare = key.value.replace(/^[$%]\{(.*)\}$/s, "$1");
        const suggestion = bare.replace(/^response(\..*)/s, (_path, rest: string) => spellReplyPath(rest));
        if (suggestion === key.value) continue;
        report(key, `"input_key" is a bare path from the root of the reply. Write "${suggestion}".`, {
          suggestion,
        });
      }
    }
  },
};
