import { findTemplates, type Template } from "../../templates/scan.ts";
import { brief } from "../advice.ts";
import { isEveryday, isPath, LONGEST_EXPRESSION, syntaxProblem } from "../javascript.ts";
import { isUnder, type Place } from "../place.ts";
import type { Rule } from "../rule.ts";

/** A prefix such as `lc:`, or a template inside a template. */
const NOT_JAVASCRIPT = /^\w+:|[$%@]\{/;

function problemOf(text: string, { start, body }: Template): string | undefined {
  if (isPath(body) || isEveryday(body) || NOT_JAVASCRIPT.test(body)) return undefined;
  if (body.length > LONGEST_EXPRESSION) return `it is longer than ${LONGEST_EXPRESSION} characters`;
  // The parser finds the end itself, as a brace may stand in a string or a regular expression.
  return syntaxProblem(text.slice(start + 2, start + 3 + LONGEST_EXPRESSION), "}");
}

export const badExpression: Rule = {
  id: "template/bad-expression",
  severity: "error",
  check({ texts, dialect, agents }, { report }) {
    if (dialect === "messaging") return;
    let agentVerbs: string[] | undefined;
    const isInAgent = (text: Place): boolean =>
      (agentVerbs ??= [...new Set(agents.map(({ step }) => step.verb))]).some((verb) => isUnder(text, verb));
    for (const text of texts) {
      // Templates in a tool's definition are not JavaScript.
      if (text.key === "when" || isUnder(text, "SWAIG")) continue;
      for (const template of findTemplates(text.value)) {
        const problem = problemOf(text.value, template);
        if (!problem) continue;
        const excerpt = text.value.slice(template.start, template.end);
        // Text for a model may only look like a template.
        const isCertain = !isInAgent(text) && template.body.length <= LONGEST_EXPRESSION;
        report(text, `"${brief(excerpt)}" is neither a variable nor a JavaScript expression: ${problem}.`, {
          excerpt,
          severity: isCertain ? "error" : "warning",
        });
        break;
      }
    }
  },
};
