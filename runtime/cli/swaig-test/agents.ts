import { normaliseRoute } from "../../serve/settings.ts";
import type { FoundAgent } from "../../testing/load/find-agents.ts";
import type { Flags } from "./flags.ts";

function described({ label, instance }: FoundAgent): string {
  const facts = instance
    ? ["Type: Ready instance", `Name: ${instance.getName()}`, `Route: ${instance.getRoute()}`]
    : ["Type: Class, made when it is chosen"];
  return [`  ${label}`, ...facts.map((fact) => `    ${fact}`)].join("\n");
}

export function listAgents(file: string, agents: readonly FoundAgent[], verbose = false): string {
  const entries = agents.map((agent) => {
    const tools = verbose ? agent.instance?.getTools().map(({ name }) => name) : undefined;
    return described(agent) + (tools ? `\n    Tools: ${tools.join(", ") || "none"}` : "");
  });
  const choice = agents.length > 1 ? ` --agent-class ${agents[0]?.label}` : "";
  const next = `Next: swaig-test ${file}${choice} --list-tools`;
  return [`Available agents in ${file}:`, ...entries, next].join("\n\n");
}

function hasRoute(agent: FoundAgent, route: string): boolean {
  try {
    return normaliseRoute(agent.get().getRoute()) === normaliseRoute(route);
  } catch {
    // A class that cannot be made has no route.
    return false;
  }
}

export function chooseAgent(
  agents: readonly FoundAgent[],
  { route, "agent-class": name }: Flags,
): FoundAgent {
  const matching = agents.filter(
    (agent) =>
      (name === undefined || agent.names.includes(name)) && (route === undefined || hasRoute(agent, route)),
  );
  // An unused class does not compete with the one agent that the file runs.
  const instances = matching.filter(({ instance }) => instance);
  const [chosen, rival] = instances.length > 0 ? instances : matching;
  if (chosen && !rival) return chosen;
  const wanted = name === undefined ? `the route ${route}` : `the class or name ${name}`;
  const problem = chosen
    ? "Multiple agents found. Choose with --agent-class or --route"
    : `No agent has ${wanted}. There are`;
  throw new Error(`${problem}:\n${agents.map(described).join("\n")}`);
}
