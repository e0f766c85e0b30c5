import type { Service } from "../agent/service.ts";
import { kindOf } from "../serve/discovery.ts";
import { Call, type SimulateOptions } from "./call.ts";
import { fetchScriptOf } from "./conversation.ts";
import { readScenario } from "./read-scenario.ts";
import type { CallResult } from "./result.ts";
import { runScript } from "./run.ts";
import type { Scenario } from "./scenario.ts";
import { Script } from "./script.ts";

/** A suite runs one text under many scenarios, and parsing YAML takes longer than a run. */
let lastParsed: { text: string; dialect: SimulateOptions["dialect"]; script: Script } | undefined;

function scriptOf(document: string | object, { dialect }: SimulateOptions): Script {
  if (typeof document !== "string") return new Script(document, { dialect });
  if (lastParsed?.text !== document || lastParsed.dialect !== dialect) {
    lastParsed = { text: document, dialect, script: new Script(document, { dialect }) };
  }
  return lastParsed.script;
}

/**
 * Runs a call or a message without placing it. `target` is a document, its JSON or YAML text, or an agent.
 * A script error is in the result's `ended`; a mistake in the scenario throws a `ScenarioError`.
 */
export async function simulateCall(
  target: string | { sections: object } | Service,
  scenario: Scenario | string = {},
  options: SimulateOptions = {},
): Promise<CallResult> {
  if (typeof target === "function" || kindOf(target)) {
    const checked = readScenario(scenario);
    const call = new Call(options.dialect ?? (checked.message ? "messaging" : "calling"), checked, options);
    return runScript(call, await fetchScriptOf(target as object, call));
  }
  if (typeof target === "string" && /^[^\s{]+\.(?:json|ya?ml|swml)$/.test(target)) {
    throw new Error(`simulateCall takes a script's text, not its path. Read ${target} first.`);
  }
  const script = scriptOf(target, options);
  return runScript(new Call(script.flow.dialect, readScenario(scenario, script.verbs), options), script);
}
