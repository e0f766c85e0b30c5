import { brief } from "../advice.ts";
import { questionsOf } from "../contexts.ts";
import { field, repeats } from "../place.ts";
import type { Rule } from "../rule.ts";

export const gatherQuestions: Rule = {
  id: "ai/gather-questions",
  severity: "error",
  check({ contexts }, { report, isFaulty }) {
    for (const { steps } of contexts) {
      for (const step of steps) {
        const gather = field(step, "gather_info");
        if (gather.value === undefined) continue;
        const questions = questionsOf(step);
        if (questions.length === 0 && !isFaulty(gather))
          report(gather, '"gather_info" needs at least one question.');
        for (const key of repeats(questions.map((question) => field(question, "key")))) {
          report(
            key,
            `Another question already has the key "${brief(key.value)}", so one answer would be lost. Rename one.`,
          );
        }
      }
    }
  },
};
