import { adviceFor, brief } from "../advice.ts";
import { destinationOf, findSection } from "../flow.ts";
import { field, isLiteral } from "../place.ts";
import type { Rule } from "../rule.ts";

const DIALLABLE = /^(?:\+?\d[\d ()-]{5,}$|sips?:|tel:|\/\w)/i;
/** A URL, an application such as `relay:name`, or a document written inline. */
const ELSEWHERE = /^\s*(?:[a-z][\w+.-]*:|\{)/i;

export const missingSection: Rule = {
  id: "script/missing-section",
  severity: "error",
  check({ steps, dialect }, { report, isFaulty }) {
    for (const step of steps) {
      const dest = destinationOf(step);
      if (!dest || !isLiteral(dest)) continue;
      const { script } = step.section;
      if (dialect === "messaging" && step.verb === "transfer") {
        if (/^https?:/i.test(dest.value)) continue;
        report(dest, 'In a messaging document "transfer" takes only a URL. Use "execute" for a section.');
      } else if (findSection(script, dest.value)) continue;
      else if (dialect === "calling" && DIALLABLE.test(dest.value)) {
        const message = `"${step.verb}" goes to a section or to the URL of a document. To dial ${brief(dest.value)}, use "connect" with "to".`;
        // The platform's list of destinations has no resource addresses, but does not rule them out.
        report(dest, message, { severity: dest.value.startsWith("/") ? "warning" : "error" });
      } else if (ELSEWHERE.test(dest.value)) {
        if (dialect === "messaging") report(dest, 'In a messaging document "execute" takes only a section.');
      } else if (dest.value !== "main" || !isFaulty(field(script.place, "sections"))) {
        const { sentence, suggestion } = adviceFor(dest.value, script.sections.keys(), "sections");
        report(dest, `There is no section "${brief(dest.value)}". ${sentence}`, { suggestion });
      }
    }
  },
};
