import { field } from "../place.ts";
import type { Rule } from "../rule.ts";

export const textAndPom: Rule = {
  id: "ai/text-and-pom",
  severity: "warning",
  check({ agents }, { report, isFaulty }) {
    for (const { step } of agents) {
      const prompt = field(step.config, "prompt");
      const text = field(prompt, "text");
      if (text.value === undefined || field(prompt, "pom").value === undefined || isFaulty(prompt)) continue;
      report(text, 'Beside "pom", "text" is ignored. Move it into a section of "pom".', { atKey: true });
    }
  },
};
