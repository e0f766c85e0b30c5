import type { Rule } from "../rule.ts";

const DOUBLE_BRACES = /(?<![$%@{])\{\{ *([A-Za-z_][\w.[\]-]{0,200}) *\}\}/;

export const doubleBraces: Rule = {
  id: "template/double-braces",
  severity: "warning",
  check({ texts, dialect }, { report }) {
    for (const text of texts) {
      if (!text.value.includes("{{")) continue;
      // One finding a string: they share a cause.
      const match = DOUBLE_BRACES.exec(text.value);
      if (!match) continue;
      const [excerpt, path] = match;
      const suggestion = `${dialect === "messaging" ? "%" : "$"}{${path}}`;
      report(text, `"${excerpt}" is never expanded. Write "${suggestion}".`, { suggestion, excerpt });
    }
  },
};
