import { adviceFor, brief } from "../advice.ts";
import { actionValues, questionsOf, STEP_FUNCTIONS } from "../contexts.ts";
import type { Agent } from "../outline.ts";
import { field, isLiteral, items, oneOrMany, textsOf, type Place } from "../place.ts";
import type { Rule } from "../rule.ts";

function listedInSteps({ contexts }: Agent): Place[] {
  const holders = contexts.flatMap(({ steps }) => steps.flatMap((step) => [step, ...questionsOf(step)]));
  return holders.flatMap((holder) => items(field(holder, "functions")));
}

function toggled(agent: Agent): Place[] {
  const names = actionValues(agent, "toggle_functions")
    .flatMap(oneOrMany)
    .map((toggle) => field(toggle, "function"));
  return names.flatMap((name) => (Array.isArray(name.value) ? items(name) : name));
}

export const missingFunction: Rule = {
  id: "ai/missing-function",
  severity: "error",
  check({ agents }, { report, isFaulty }) {
    for (const agent of agents) {
      if (agent.contexts.length === 0 && agent.actions.length === 0) continue;
      const inSteps = listedInSteps(agent);
      const used = [...inSteps, ...toggled(agent)].filter(isLiteral);
      if (used.length === 0) continue;
      const swaig = field(agent.step.config, "SWAIG");
      const includes = items(field(swaig, "includes"));
      const names = agent.tools.map(({ place }) => field(place, "function"));
      const known = textsOf([
        ...names,
        ...items(field(swaig, "native_functions")),
        ...includes.flatMap((include) => items(field(include, "functions"))),
      ]);
      const missing = used.filter(({ value }) => !known.has(value) && !STEP_FUNCTIONS.includes(value));
      if (missing.length === 0 || !names.every(isLiteral)) continue;
      if (isFaulty(swaig.value === undefined ? agent.step.config : swaig)) continue;
      const isOpen = includes.length > 0 || items(field(swaig, "mcp_servers")).length > 0;
      const certain = new Set(isOpen ? [] : inSteps);
      for (const name of missing) {
        const { sentence, suggestion } = adviceFor(name.value, known, "functions");
        const unless = isOpen ? ", unless an include or MCP server supplies it" : "";
        report(name, `No function "${brief(name.value)}" is defined${unless}. ${sentence}`, {
          suggestion,
          severity: certain.has(name) ? "error" : "warning",
        });
      }
    }
  },
};
