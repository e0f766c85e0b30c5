import { findTemplates } from "../../templates/scan.ts";
import { brief } from "../advice.ts";
import { isPath } from "../javascript.ts";
import type { Rule } from "../rule.ts";

export const messagingTemplate: Rule = {
  id: "template/messaging",
  severity: "error",
  check({ texts, dialect }, { report }) {
    if (dialect !== "messaging") return;
    for (const text of texts) {
      if (text.key === "variable") continue;
      const template = findTemplates(text.value).find(
        ({ start, body }) => text.value[start] === "$" || !isPath(body),
      );
      if (!template) continue;
      const excerpt = text.value.slice(template.start, template.end);
      if (isPath(template.body)) {
        const suggestion = `%{${template.body}}`;
        const message = `A messaging document expands only "%{…}". Write "${suggestion}".`;
        report(text, message, { suggestion, excerpt });
      } else {
        const message = `"${brief(excerpt)}" is JavaScript, which only calling documents have. A messaging document takes a plain "%{path}".`;
        report(text, message, { excerpt });
      }
    }
  },
};
