import { brief } from "../advice.ts";
import { field, items } from "../place.ts";
import type { Rule } from "../rule.ts";

export const noNextStep: Rule = {
  id: "ai/no-next-step",
  severity: "error",
  check({ contexts }, { report }) {
    for (const { name, steps } of contexts) {
      const last = steps.at(-1);
      if (!last) continue;
      const nowhere = (word: string): string =>
        `"${word}" leads nowhere, as this is the last step of context "${brief(name)}". Name a step, or remove it.`;
      const completion = field(field(last, "gather_info"), "completion_action");
      if (completion.value === "next_step") report(completion, nowhere("next_step"));
      // The model is only offered this move, and need not take it.
      const move = items(field(last, "valid_steps")).find(({ value }) => value === "next");
      if (move) report(move, nowhere("next"), { severity: "warning" });
    }
  },
};
