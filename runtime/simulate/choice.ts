import { own } from "../support/objects.ts";
import type { Call, Frame } from "./call.ts";
import type { Choice, FlowStep } from "./flow.ts";
import { Fault } from "./result.ts";
import { Expander, lookUp } from "./variables.ts";
import { textOf } from "./verb.ts";

const TRANSFORMS: Record<string, (text: string) => string> = {
  lowercase: (text) => text.toLowerCase(),
  uppercase: (text) => text.toUpperCase(),
  trim: (text) => text.trim(),
};

/** The text that a switch compares with its cases. A transform such as `lowercase_trim` names two. */
export function switchValue(call: Call, frame: Frame, variable: string, transform = ""): string {
  const value = textOf(lookUp(call, frame, variable));
  call.spend(value.length);
  return transform.split("_").reduce((text, name) => own(TRANSFORMS, name)?.(text) ?? text, value);
}

export function noMatch(variable: string, value: string): string {
  return `No case matches ${variable} = ${JSON.stringify(value.slice(0, 100))}, and there is no default.`;
}

function chooseCase(
  call: Call,
  frame: Frame,
  step: FlowStep,
  choice: Choice,
  variable: string,
): FlowStep | undefined {
  const value = switchValue(call, frame, variable, choice.transform);
  if (!step.implied) call.record(step, { variable, value });
  const arm = choice.arms.find(({ test }) => test === value);
  const taken = arm ? `case ${arm.test}` : choice.otherwise ? "default" : "no case";
  call.note(step.implied ? "result" : step.verb, `${variable} is ${JSON.stringify(value)} → ${taken}`);
  const branch = arm ?? choice.otherwise;
  if (branch || step.implied) return (branch ?? { first: step.next }).first;
  if (call.dialect === "messaging") throw new Fault("swml_switch_no_match", noMatch(variable, value));
  call.vars.script_error = "relay_script_method_no_matching_condition";
  call.warn(noMatch(variable, value));
  return step.next;
}

/** Picks the branch of a `switch`, a `cond` or a verb's `result`. */
export async function choose(
  call: Call,
  frame: Frame,
  step: FlowStep,
  choice: Choice,
): Promise<FlowStep | undefined> {
  if (choice.variable !== undefined) return chooseCase(call, frame, step, choice, choice.variable);
  const expander = new Expander(call, frame);
  const report = (when: string | null, text: string): void => {
    if (!step.implied) call.record(step, { when });
    call.note(step.implied ? "result" : step.verb, text);
  };
  for (const { test, pointer, first } of choice.arms) {
    call.position = { script: frame.script, pointer };
    if (!(await expander.holds(test))) continue;
    report(test, `${test} → true`);
    return first;
  }
  report(null, choice.otherwise ? "no condition holds → else" : "no condition holds");
  return choice.otherwise ? choice.otherwise.first : step.next;
}
