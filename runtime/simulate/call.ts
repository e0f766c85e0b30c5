import type { Call as CallFields } from "../../generated/calling/types.ts";
import type { Dialect } from "../../schema/model.ts";
import type { Line } from "../testing/line.ts";
import { documentRequest } from "../testing/payloads.ts";
import type { FlowStep } from "./flow.ts";
import { PLATFORM, SIMULATOR } from "./limits.ts";
import { scenarioNetwork, type Network } from "./network.ts";
import { Fault, Stop, type StepEvent, type StepPlace, type ToolUse, type TranscriptLine } from "./result.ts";
import type { Input, Scenario, ToolCall } from "./scenario.ts";
import type { Script } from "./script.ts";

export interface SimulateOptions {
  /** Send the requests that the scenario does not answer to the real network. */
  live?: boolean;
  /** Detected from the verbs by default. */
  dialect?: Dialect;
  /** Answers a prompt once the scenario's inputs are used up. */
  ask?: () => Input | Promise<Input>;
  /** Gets each line of the transcript as it is written. */
  onLine?: (line: TranscriptLine) => void;
}

/** A section being run, and the `params` that it was given. */
export interface Frame {
  script: Script;
  params: object;
  depth: number;
}

const ID = "00000000-0000-4000-8000-00000000000";
const ACCOUNT = { project_id: `${ID}1`, space_id: `${ID}2`, direction: "inbound" };
const NUMBERS = { from: "+15555550123", to: "+15555550100" };

/** The `call` of a call, or the `message` of a message. */
export function subjectOf(scenario: Scenario, dialect: Dialect, now: number): Record<string, unknown> {
  const given = dialect === "calling" ? scenario.call : scenario.message;
  const { from = given?.from ?? NUMBERS.from, to = given?.to ?? NUMBERS.to } = scenario;
  if (dialect === "calling") {
    const ids = { call_id: `${ID}3`, node_id: `${ID}4`, segment_id: `${ID}5` };
    const type = String(from).startsWith("sip:") ? "sip" : "phone";
    const call = { ...ids, ...ACCOUNT, type, ...given, from, to } as Partial<CallFields>;
    return { ...documentRequest({ call }).call };
  }
  const type = Array.isArray(given?.media) && given.media.length > 0 ? "mms" : "sms";
  const content = { type, body: "", media: [], segments: 1, timestamp: new Date(now).toISOString() };
  return { message_id: `${ID}3`, ...ACCOUNT, ...content, ...given, from, to };
}

/** The state of one simulated call or message. */
export class Call {
  readonly dialect: Dialect;
  readonly scenario: Scenario;
  readonly options: SimulateOptions;
  readonly network: Network;
  readonly startedAt: number;
  readonly subject: Record<string, unknown>;
  /** Without a prototype, so that any name is an ordinary variable. */
  readonly vars: Record<string, unknown>;
  readonly inputs: Input[];
  readonly toolCalls: ToolCall[];

  readonly events: StepEvent[] = [];
  readonly heard: string[] = [];
  readonly tools: ToolUse[] = [];
  readonly transcript: TranscriptLine[] = [];
  readonly warnings = new Set<string>();
  readonly visited = new Set<FlowStep>();

  globalData: Record<string, unknown> = {};
  /** How tool calls reach the agent. */
  line: Line | undefined;
  seconds = 0;
  deadline: number = PLATFORM.callSeconds;
  /** What is being run, for placing errors. */
  position: { script: Script; pointer: string } | undefined;
  readonly #counts = new Map<string, number>();

  constructor(dialect: Dialect, scenario: Scenario, options: SimulateOptions) {
    this.dialect = dialect;
    this.scenario = scenario;
    this.options = options;
    this.network = scenarioNetwork(scenario.replies ?? [], options.live ?? false);
    this.startedAt = scenario.now === undefined ? Date.now() : Date.parse(scenario.now);
    this.subject = subjectOf(scenario, dialect, this.startedAt);
    this.vars = Object.assign(Object.create(null), scenario.vars);
    this.inputs = [...(scenario.inputs ?? [])];
    this.toolCalls = [...(scenario.tools ?? [])];
    const [first] = this.inputs;
    if (dialect === "messaging" && typeof first === "string" && scenario.message?.body === undefined) {
      this.subject.body = this.inputs.shift();
    }
  }

  get place(): StepPlace {
    return this.position?.script.placeOf(this.position.pointer) ?? { pointer: "" };
  }

  /** Adds to a named tally, and returns its total. */
  count(name: string, amount = 1): number {
    const total = (this.#counts.get(name) ?? 0) + amount;
    this.#counts.set(name, total);
    return total;
  }

  /** A variable that doubles in a loop would otherwise fill memory. */
  spend(characters: number): void {
    if (this.count("characters", characters) <= SIMULATOR.characters) return;
    const limit = SIMULATOR.characters / 1e6;
    throw new Fault(
      "simulator_limit",
      `The script has handled more than ${limit} million characters of text.`,
    );
  }

  wait(seconds: number): void {
    this.seconds = Math.min(this.seconds + Math.max(0, seconds), this.deadline);
    if (this.seconds === this.deadline) throw new Stop("max_duration");
  }

  record(step: FlowStep, args: unknown): void {
    this.events.push({ verb: step.verb, section: step.section.name, args });
  }

  note(topic: string, text: string): void {
    const line = { seconds: this.seconds, topic, text };
    this.transcript.push(line);
    this.options.onLine?.(line);
  }

  warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    this.note("warning", message);
  }
}
