import type { AiConfig, SwaigAction } from "../../generated/calling/types.ts";
import { messageOf } from "../support/errors.ts";
import { given } from "../support/given.ts";
import { isObject } from "../support/objects.ts";
import { Line, openLine, type CallTarget } from "../testing/line.ts";
import type { CallOptions } from "../testing/options.ts";
import type { ToolResult } from "../testing/result.ts";
import { isOn } from "../testing/state.ts";
import { TestCall } from "../testing/test-call.ts";
import type { Call } from "./call.ts";
import { describeStep } from "./describe.ts";
import { openScript } from "./destination.ts";
import type { FlowStep } from "./flow.ts";
import { Fault, Stop } from "./result.ts";
import type { ToolCall } from "./scenario.ts";
import { Script, type Destination } from "./script.ts";
import { playSounds, speak } from "./sounds.ts";
import { fieldsOf, numberOr, textOf } from "./verb.ts";

const DEFAULT_HOLD_SECONDS = 300;

/** The ways in which a tool's action runs more SWML. */
export interface Control {
  run(destination: Destination): Promise<void>;
  handOver(destination: Destination): never;
  transfer(dest: string): Promise<never>;
}

function lineOptions({ dialect, subject, vars, scenario, network }: Call): CallOptions {
  const { envs, params, query } = scenario;
  const about = dialect === "calling" ? { call: subject } : { body: { message: subject } };
  return { ...about, vars: { ...vars }, envs, params, query, fetch: network.fetch };
}

/** Asks an agent for its document, as the platform does when a call comes in. */
export async function fetchScriptOf(agent: object, call: Call): Promise<Script> {
  call.line = await openLine(agent as CallTarget, lineOptions(call));
  return new Script(await call.line.fetchDocument(), { dialect: call.dialect });
}

/** The test kit's message, without the transcript that it ends with. */
function problemOf(error: unknown): string {
  return messageOf(error).split("\n\n")[0] ?? "";
}

function holdSeconds(hold: unknown): number {
  const length = isObject(hold) ? hold.timeout : hold;
  const minutes = /^(\d+)m$/.exec(textOf(length))?.[1];
  return minutes ? Number(minutes) * 60 : numberOr(textOf(length).replace(/s$/, ""), DEFAULT_HOLD_SECONDS);
}

/** An AI agent's part of a call. The test kit plays the platform; this gives the actions their effect on the call. */
class Conversation {
  readonly #call: Call;
  readonly #step: FlowStep;
  readonly #control: Control;
  readonly #kit: TestCall;

  constructor(call: Call, step: FlowStep, ai: Partial<AiConfig>, control: Control) {
    this.#call = call;
    this.#step = step;
    this.#control = control;
    call.line ??= new Line(lineOptions(call));
    call.line.request.vars = { ...call.vars };
    this.#kit = new TestCall(call.line, ai);
  }

  /** With `hasOthers`, a tool that this agent lacks is left for the script's other agents. */
  async hold(hasOthers: boolean): Promise<void> {
    const [call, kit] = [this.#call, this.#kit];
    const startup = await kit.begin().catch((error: unknown) => call.warn(problemOf(error)));
    if (startup) await this.#apply(startup, {});
    const greeting = kit.ai.params?.static_greeting;
    if (greeting) speak(call, this.#step.verb, textOf(greeting));
    for (let next = call.toolCalls[0]; next && !kit.ended; next = call.toolCalls[0]) {
      const name = "name" in next && next.name;
      if (hasOthers && name && !kit.tools.some((tool) => tool.name === name)) break;
      call.toolCalls.shift();
      await this.#act(next);
    }
  }

  async close(): Promise<void> {
    const [call, kit] = [this.#call, this.#kit];
    const { summary } = call.scenario;
    // Only an agent under test can be expected to take a report that the scenario does not mention.
    const isReported = summary !== undefined || call.line?.network.site !== undefined;
    if (isReported) await kit.end(summary).catch((error: unknown) => call.warn(problemOf(error)));
    call.globalData = kit.globalData;
  }

  async #act(move: ToolCall): Promise<void> {
    const kit = this.#kit;
    const position = (): string => `step ${kit.step} of context ${kit.context}`;
    const before = position();
    const args = ("args" in move && move.args) || {};
    let result: ToolResult | undefined;
    try {
      if ("step" in move) kit.goToStep(move.step);
      else if ("context" in move) kit.goToContext(move.context);
      else result = await kit.attempt(move.name, args);
    } catch (error) {
      throw new Fault("simulator_tool", problemOf(error));
    }
    if (result) await this.#apply(result, args);
    if (position() !== before) this.#call.note(this.#step.verb, `moves to ${position()}`);
  }

  async #apply(
    { tool: name, response, actions, failure, output, warnings }: ToolResult,
    args: object,
  ): Promise<void> {
    const call = this.#call;
    if (!output) throw new Fault("simulator_tool", `${name} failed. ${failure}`);
    call.tools.push(given({ name, args, response, actions, failure }));
    call.events.push({ verb: "tool", section: this.#step.section.name, args: { name, args, response } });
    call.note("tool", `${name}(${describeStep("set", args)}) → "${response}"`);
    if (failure) call.warn(`${name} failed. ${failure}`);
    for (const warning of warnings) call.warn(`${name}: ${warning}`);
    for (const action of actions) await this.#perform(action, name);
  }

  async #perform(
    { say, playback_bg, hold, SWML, transfer, hangup }: SwaigAction,
    tool: string,
  ): Promise<void> {
    const call = this.#call;
    const { verb } = this.#step;
    if (say) speak(call, verb, say);
    if (playback_bg) playSounds(call, verb, fieldsOf(playback_bg).file ?? playback_bg);
    if (hold !== undefined) {
      call.note(verb, "puts the caller on hold");
      call.wait(holdSeconds(hold));
    }
    if (SWML && isOn(this.#kit.ai.params?.swaig_allow_swml)) {
      const { position } = call;
      const destination = openScript(call, SWML, `the SWML from ${tool}`);
      if (transfer && isOn(transfer)) this.#control.handOver(destination);
      await this.#control.run(destination);
      call.position = position;
    } else if (!SWML && transfer) await this.#control.transfer(textOf(fieldsOf(transfer).dest ?? transfer));
    if (hangup && isOn(hangup)) throw new Stop("hangup");
  }
}

/** Runs an AI verb, whose expanded settings are `args`, until the scenario has no more for it to do. */
export async function converse(
  call: Call,
  script: Script,
  step: FlowStep,
  args: object,
  control: Control,
): Promise<void> {
  const conversation = new Conversation(call, step, args, control);
  try {
    await conversation.hold(script.steps.some((other) => other.agent && other !== step));
  } finally {
    await conversation.close();
  }
}
