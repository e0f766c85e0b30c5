import { adviceFor, brief } from "../advice.ts";
import { actionValues, type Context } from "../contexts.ts";
import { field, isLiteral, items, textsOf, type Place } from "../place.ts";
import type { Rule, RuleContext } from "../rule.ts";

function referencesIn({ place, steps }: Context): Place[] {
  const moves = [place, ...steps].flatMap((holder) => items(field(holder, "valid_steps")));
  const completions = steps.map((step) => field(field(step, "gather_info"), "completion_action"));
  return [
    field(place, "initial_step"),
    ...moves.filter(({ value }) => value !== "next"),
    ...completions.filter(({ value }) => value !== "next_step"),
  ];
}

function resolve(references: Place[], steps: Place[], scope: string, report: RuleContext["report"]): void {
  const names = steps.map((step) => field(step, "name"));
  // No steps, or a step without a name, is another rule's finding.
  if (names.length === 0 || !names.every(isLiteral)) return;
  const known = textsOf(names);
  for (const reference of references.filter(isLiteral).filter(({ value }) => !known.has(value))) {
    const { sentence, suggestion } = adviceFor(reference.value, known, "steps");
    report(reference, `${scope} has no step "${brief(reference.value)}". ${sentence}`, { suggestion });
  }
}

export const missingStep: Rule = {
  id: "ai/missing-step",
  severity: "error",
  check({ agents }, { report, isFaulty }) {
    for (const agent of agents) {
      const { contexts } = agent;
      if (contexts.length === 0) continue;
      for (const context of contexts) {
        resolve(referencesIn(context), context.steps, `Context "${brief(context.name)}"`, report);
      }
      const changes = actionValues(agent, "change_step").filter(({ value }) => value !== "next");
      if (changes.length === 0 || contexts.some(({ place }) => isFaulty(place))) continue;
      const allSteps = contexts.flatMap(({ steps }) => steps);
      resolve(changes, allSteps, "This agent", report);
    }
  },
};
