import { adviceFor, brief } from "../advice.ts";
import { actionValues, contextsPlace } from "../contexts.ts";
import { field, isLiteral, items } from "../place.ts";
import type { Rule } from "../rule.ts";

export const missingContext: Rule = {
  id: "ai/missing-context",
  severity: "error",
  check({ agents }, { report, isFaulty }) {
    for (const agent of agents) {
      if (agent.contexts.length === 0) continue;
      const known = new Set(agent.contexts.map(({ name }) => name));
      // The schema demands this one.
      if (isFaulty(contextsPlace(agent.step.config))) known.add("default");
      const references = agent.contexts
        .flatMap(({ place, steps }) => [place, ...steps])
        .flatMap((holder) => items(field(holder, "valid_contexts")))
        .concat(actionValues(agent, "change_context"));
      for (const reference of references.filter(isLiteral).filter(({ value }) => !known.has(value))) {
        const { sentence, suggestion } = adviceFor(reference.value, known, "contexts");
        report(reference, `There is no context "${brief(reference.value)}". ${sentence}`, { suggestion });
      }
    }
  },
};
