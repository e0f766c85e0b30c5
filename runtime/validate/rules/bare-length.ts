import { findTemplates } from "../../templates/scan.ts";
import { isPath } from "../javascript.ts";
import { isUnder } from "../place.ts";
import type { Rule } from "../rule.ts";

export const bareLength: Rule = {
  id: "template/bare-length",
  severity: "warning",
  check({ texts, dialect }, { report }) {
    if (dialect === "messaging") return;
    for (const text of texts) {
      if (!text.value.includes(".length}") || text.key === "when" || isUnder(text, "SWAIG")) continue;
      const template = findTemplates(text.value).find(({ body }) => body.endsWith(".length") && isPath(body));
      if (!template) continue;
      const excerpt = text.value.slice(template.start, template.end);
      const suggestion = `\${(${template.body})}`;
      const message = `"${excerpt}" looks up a field named "length". For the length of a list or string, write "${suggestion}".`;
      report(text, message, { suggestion, excerpt });
    }
  },
};
