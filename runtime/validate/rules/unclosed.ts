import { findTemplates } from "../../templates/scan.ts";
import type { Rule } from "../rule.ts";

export const unclosed: Rule = {
  id: "template/unclosed",
  severity: "warning",
  check({ texts }, { report }) {
    for (const text of texts) {
      const rest = text.value.slice(findTemplates(text.value).at(-1)?.end ?? 0);
      const match = /[$%]\{[A-Za-z_][\w.]{0,60}/.exec(rest);
      // In `${name.split("{")}` only the brace in quotes is unmatched.
      if (!match || /^[^{]*["'/\\]\{[^{]*\}/.test(rest.slice(match.index + 2))) continue;
      const [excerpt] = match;
      report(text, `"${excerpt}" has no closing brace, so it is never expanded.`, { excerpt });
    }
  },
};
