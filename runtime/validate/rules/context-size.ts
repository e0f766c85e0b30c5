import { brief } from "../advice.ts";
import { contextsPlace } from "../contexts.ts";
import { field } from "../place.ts";
import type { Rule } from "../rule.ts";

const MOST_CONTEXTS = 50;
const MOST_STEPS = 100;

export const contextSize: Rule = {
  id: "ai/context-size",
  severity: "error",
  check({ agents, contexts }, { report }) {
    for (const agent of agents) {
      if (agent.contexts.length <= MOST_CONTEXTS) continue;
      const message = `There are ${agent.contexts.length} contexts; an agent takes at most ${MOST_CONTEXTS}.`;
      report(contextsPlace(agent.step.config), message);
    }
    for (const { name, place, steps } of contexts) {
      const list = field(place, "steps");
      if (!Array.isArray(list.value) || (steps.length > 0 && steps.length <= MOST_STEPS)) continue;
      report(list, `Context "${brief(name)}" has ${steps.length} steps; it takes 1 to ${MOST_STEPS}.`);
    }
  },
};
