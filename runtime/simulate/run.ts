import type { Call } from "./call.ts";
import { runToEnd } from "./interpreter.ts";
import { withoutCredentials } from "./network.ts";
import { Fault, Stop, type CallResult, type CallEnding, type SkippedStep } from "./result.ts";

import type { Script } from "./script.ts";
import { textOf } from "./verb.ts";

async function endingOf(call: Call, script: Script): Promise<CallEnding> {
  try {
    const entry = script.entry();
    for (const doubt of script.doubtsAbout("", "")) call.warn(doubt);
    await runToEnd(call, entry, call.scenario.params ?? {});
    return { reason: "completed", seconds: call.seconds };
  } catch (signal) {
    if (signal instanceof Stop) return { reason: signal.reason, seconds: call.seconds };
    if (!(signal instanceof Fault)) throw signal;
    const { code, message, place = call.place } = signal;
    if (code.startsWith("relay_script_")) call.vars.script_error = code;
    return { reason: "error", seconds: call.seconds, error: { code, message, ...place } };
  }
}

/** A test whose scenario was not used up probably took another path than its author meant. */
function warnOfLeftovers(call: Call): void {
  const { outcomes = {} } = call.scenario;
  const leftovers = {
    inputs: call.inputs.map((input) => JSON.stringify(input)),
    replies: call.network.unused().map(({ url }) => withoutCredentials(url)),
    outcomes: Object.keys(outcomes).filter((verb) => call.count(`uses of ${verb}`, 0) === 0),
    "tool calls": call.toolCalls.map((each) => ("name" in each ? each.name : textOf(each))),
  };
  for (const [kind, unused] of Object.entries(leftovers)) {
    if (unused.length > 0) call.warn(`Unused ${kind}: ${unused.join(", ")}.`);
  }
}

function neverRan(call: Call, script: Script): SkippedStep[] {
  return script.steps
    .filter((step) => !call.visited.has(step))
    .map(({ verb, section, pointer }) => ({ verb, section: section.name, ...script.placeOf(pointer) }));
}

/** Runs a call through its script. A script error is part of the result. */
export async function runScript(call: Call, script: Script): Promise<CallResult> {
  if (call.dialect === "messaging") call.note("message", `"${textOf(call.subject.body)}"`);
  const ended = await endingOf(call, script);
  if (!ended.error) warnOfLeftovers(call);
  const { events, heard, tools, globalData, transcript } = call;
  const warnings = [...call.warnings];
  return {
    events,
    vars: { ...call.vars },
    ended,
    heard,
    neverRan: neverRan(call, script),
    tools,
    globalData,
    transcript,
    warnings,
  };
}
