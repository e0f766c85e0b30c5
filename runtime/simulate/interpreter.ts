import { isObject, mapValues, own } from "../support/objects.ts";
import { adviceFor } from "../validate/advice.ts";
import type { Call, Frame } from "./call.ts";
import { choose } from "./choice.ts";
import { describeStep, isInlineScript } from "./describe.ts";
import { resolveDestination } from "./destination.ts";
import { warnOfExpanded } from "./expanded.ts";
import type { FlowStep } from "./flow.ts";
import { PLATFORM, SIMULATOR } from "./limits.ts";
import { isUrl } from "./network.ts";
import { nextOutcome, resultsOf, settle } from "./outcomes.ts";
import { reply } from "./reply.ts";
import { request } from "./request.ts";
import { Fault, Stop } from "./result.ts";
import type { Destination } from "./script.ts";
import { playSounds, prompt } from "./sounds.ts";
import { Expander } from "./variables.ts";
import { fieldsOf, listOf, numberOr, textOf, type Verb } from "./verb.ts";

/** One step being run. */
interface Turn {
  call: Call;
  frame: Frame;
  step: FlowStep;
  /** How often each `goto` has jumped since its section was entered. */
  jumps: Map<FlowStep, number>;
}

/** Returns the step to go on with, or undefined to leave the section. */
type Handler = (turn: Turn) => Promise<FlowStep | undefined>;

/** Thrown by `transfer`, to leave every subroutine. */
class Transfer {
  readonly destination: Destination;
  readonly params: object;

  constructor(destination: Destination, params: object) {
    this.destination = destination;
    this.params = params;
  }
}

/** Fields that hold steps, which are expanded when they run. */
const DEFERRED = new Set(["on_return", "result", "confirm"]);

/** Expands a step's arguments, and records the step. */
async function begin({ call, frame, step }: Turn): Promise<unknown> {
  const expander = new Expander(call, frame, step.agent);
  const { config } = step;
  const holdsSteps = ([key, value]: [string, unknown]): boolean =>
    DEFERRED.has(key) && typeof value === "object";
  const written =
    isObject(config) && step.verb !== "return"
      ? Object.fromEntries(Object.entries(config).filter((entry) => !holdsSteps(entry)))
      : config;
  const args = await expander.value(written === undefined ? {} : written);
  call.record(step, args);
  warnOfExpanded(call, step.verb, args);
  return args;
}

/** A verb after which the next step runs. It gets its fields, and its `whole` value in case that is no object. */
function action(
  perform: (call: Call, args: Record<string, unknown>, turn: Turn, whole: unknown) => unknown,
): Handler {
  return async (turn) => {
    const whole = await begin(turn);
    await perform(turn.call, fieldsOf(whole), turn, whole);
    return turn.step.next;
  };
}

function paramsOf(call: Call, given: unknown): object {
  const params = fieldsOf(given);
  if (call.dialect === "messaging") return params;
  return mapValues(params, (value) => (typeof value === "object" ? value : String(value)));
}

async function transfer({ call, frame }: Turn, args: Record<string, unknown>): Promise<never> {
  call.note("transfer", describeStep("transfer", args));
  if (call.count("transfers") > PLATFORM.transfers) {
    throw new Fault(
      "relay_script_too_many_transfers",
      `A call may transfer at most ${PLATFORM.transfers} times.`,
    );
  }
  const params = paramsOf(call, args.params);
  const destination = await resolveDestination(call, frame, "transfer", { ...args, params });
  throw destination ? new Transfer(destination, params) : new Stop("transferred");
}

/** Any verb that only has an outcome. */
const recorded = action(async (call, args, turn, whole) => {
  const { verb } = turn.step;
  const outcome = nextOutcome(call, verb);
  const result = settle(call, verb, args, outcome);
  call.note(verb, [describeStep(verb, whole), result].filter(Boolean).join(" → "));
  const rings = verb === "connect" && result === "failed" && call.vars.connect_failed_reason === "noAnswer";
  call.wait(outcome.seconds ?? (rings ? numberOr(args.timeout, 60) : 0));
  const dest = textOf(args.transfer_after_bridge);
  // SignalWire's own recipes also give this field "true" and "false", which name no script.
  if (result === "connected" && (isUrl(dest) || isInlineScript(dest))) await transfer(turn, { dest });
});

const HANDLERS: Record<string, Handler> = {
  answer: action((call, args) => {
    call.note("answer", "");
    call.subject.call_state = "answered";
    call.deadline = call.seconds + numberOr(args.max_duration, PLATFORM.callSeconds);
  }),
  hangup: action((call, args) => {
    call.note("hangup", textOf(args.reason));
    throw new Stop("hangup");
  }),
  play: action((call, args, _turn, whole) => playSounds(call, "play", args.urls ?? args.url ?? whole)),
  prompt: action(prompt),
  request: action(request),

  sleep: action((call, args, _turn, whole) => {
    const milliseconds = numberOr(args.duration ?? whole, 0);
    call.note("sleep", describeStep("sleep", whole));
    call.wait(milliseconds === -1 ? Infinity : milliseconds / 1000);
  }),

  async reply({ call, frame, step }) {
    await reply(call, frame, step);
    return step.next;
  },

  async set({ call, frame, step }) {
    const expander = new Expander(call, frame);
    const entries = Object.entries(fieldsOf(step.config));
    for (const entry of entries) call.vars[entry[0]] = entry[1] = await expander.value(entry[1]);
    const args = Object.fromEntries(entries);
    call.record(step, args);
    call.note("set", describeStep("set", args));
    return step.next;
  },

  unset: action((call, _args, _turn, names) => {
    call.note("unset", describeStep("unset", names));
    for (const name of listOf(names)) delete call.vars[textOf(name).replace(/^vars\./, "")];
  }),

  label: action(() => {}),

  async goto({ call, frame, step, jumps }) {
    const { when, ...written } = fieldsOf(step.config);
    const expander = new Expander(call, frame);
    const args = fieldsOf(await expander.value(written));
    call.record(step, when === undefined ? args : { ...args, when });
    const label = textOf(args.label);
    const { labels, name } = step.section;
    const target = labels.get(label);
    if (!target) {
      const code =
        call.dialect === "calling"
          ? "relay_script_method_parameter_invalid_value"
          : "swml_goto_label_not_found";
      throw new Fault(
        code,
        `Section "${name}" has no label "${label}". ${adviceFor(label, labels.keys(), "labels").sentence}`,
      );
    }
    if (when !== undefined && !(await expander.holds(textOf(when)))) return step.next;
    const made = jumps.get(step) ?? 0;
    if (made >= Math.min(numberOr(args.max, Infinity), PLATFORM.jumps)) {
      call.note("goto", `${label} → not taken, after ${made} ${made === 1 ? "jump" : "jumps"}`);
      return call.dialect === "calling" ? step.next : undefined;
    }
    jumps.set(step, made + 1);
    call.note("goto", label);
    return target;
  },

  execute: action(async (call, args, { frame }) => {
    call.note("execute", describeStep("execute", args));
    const params = paramsOf(call, args.params);
    const destination = await resolveDestination(call, frame, "execute", { ...args, params });
    delete call.vars.return_value;
    if (destination) await runSection(call, destination, params, frame.depth + 1);
  }),

  transfer: action((_call, args, turn) => transfer(turn, args)),

  async return(turn) {
    const { call, frame, step } = turn;
    const isCall = call.dialect === "calling";
    const expands = isCall || typeof step.config === "string";
    const value = expands ? await begin(turn) : step.config;
    if (!expands) call.record(step, value);
    call.note("return", describeStep("return", value));
    if (isCall || (value !== null && frame.depth > 0)) call.vars.return_value = value;
    return undefined;
  },
} satisfies Partial<Record<Verb, Handler>>;

/** What the verb does follows from the script, so a scenario has no say in it. */
export function isInterpreted(verb: string): boolean {
  return verb === "cond" || verb === "switch" || (Object.hasOwn(HANDLERS, verb) && !resultsOf(verb));
}

const agent = action(async (call, args, turn) => {
  const { frame, step } = turn;
  const outcome = nextOutcome(call, step.verb);
  call.note(step.verb, outcome.result === "failed" ? "→ failed" : "takes the call");
  if (outcome.result !== "failed") {
    const { converse } = await import("./conversation.ts");
    await converse(call, frame.script, step, args, {
      run: (destination) => runToEnd(call, destination, frame.params, frame.depth + 1),
      handOver(destination) {
        throw new Transfer(destination, frame.params);
      },
      transfer: (dest) => transfer(turn, { dest }),
    });
  }
  settle(call, step.verb, args, outcome);
  call.wait(outcome.seconds ?? 0);
});

function countStep(call: Call): void {
  const steps = call.count("steps");
  if (call.dialect === "messaging" && steps > PLATFORM.messageSteps) throw new Stop("max_steps");
  if (steps > SIMULATOR.steps) {
    throw new Fault("simulator_limit", `The script has run ${SIMULATOR.steps} steps without ending.`);
  }
}

async function runSection(
  call: Call,
  { script, section }: Destination,
  params: object,
  depth: number,
): Promise<void> {
  if (depth > SIMULATOR.depth) {
    throw new Fault(
      "relay_script_nested_too_deep",
      `Subroutines are nested more than ${SIMULATOR.depth} deep.`,
    );
  }
  const frame: Frame = { script, params, depth };
  const jumps = new Map<FlowStep, number>();
  for (let step = section.first; step;) {
    call.position = { script, pointer: step.pointer };
    countStep(call);
    call.visited.add(step);
    for (const doubt of script.doubtsAbout(step.pointer, step.verb)) call.warn(doubt);
    if (step.choice) step = await choose(call, frame, step, step.choice);
    else
      step = await (own(HANDLERS, step.verb) ?? (step.agent ? agent : recorded))({
        call,
        frame,
        step,
        jumps,
      });
  }
}

/** Runs a script, and those that it transfers to. Throws a `Stop` or a `Fault` if it ends early. */
export async function runToEnd(call: Call, first: Destination, params: object, depth = 0): Promise<void> {
  for (let next: Transfer | undefined = new Transfer(first, params); next;) {
    try {
      await runSection(call, next.destination, next.params, depth);
      next = undefined;
    } catch (signal) {
      if (!(signal instanceof Transfer)) throw signal;
      next = signal;
    }
  }
}
