/** One step that ran, or with the verb `tool`, a tool that the model called. */
export interface StepEvent {
  verb: string;
  section: string;
  /** With variables expanded. Steps nested in it are left out: those that ran are events of their own. */
  args: unknown;
}

/** Where a step is written. */
export interface StepPlace {
  pointer: string;
  /** Set when the script was given as text. */
  line?: number;
  column?: number;
  /** Set for a script other than the first: its URL, or what supplied it. */
  document?: string;
}

export interface ScriptError extends StepPlace {
  /** The platform's code, such as `relay_script_js_eval_error`, or `simulator_…` for one of our own. */
  code: string;
  message: string;
}

export interface CallEnding {
  /**
   * `completed`: no steps were left. `hangup`: the script hung up. `caller_hangup`: the caller did.
   * `transferred`: control passed to a script that the scenario does not supply.
   * `max_duration` and `max_steps`: the platform's limits on a call and on a message.
   */
  reason: "completed" | "hangup" | "caller_hangup" | "transferred" | "max_duration" | "max_steps" | "error";
  /** Virtual time since the start. */
  seconds: number;
  error?: ScriptError;
}

export interface TranscriptLine {
  seconds: number;
  /** A verb, or `caller`, `tool` or `warning`. */
  topic: string;
  text: string;
}

export interface SkippedStep extends StepPlace {
  verb: string;
  section: string;
}

export interface ToolUse {
  name: string;
  args: object;
  /** What the model was told. */
  response: string;
  actions: unknown[];
  /** What went wrong, though the model got an answer. */
  failure?: string;
}

export interface CallResult {
  events: StepEvent[];
  vars: Record<string, unknown>;
  ended: CallEnding;
  /** Spoken text without its `say:`, and the URLs of other sounds. For a message, the replies. */
  heard: string[];
  neverRan: SkippedStep[];
  tools: ToolUse[];
  /** The last AI agent's, when it ended. */
  globalData: Record<string, unknown>;
  transcript: TranscriptLine[];
  /** What looked unintended, such as an unset variable or an unused input. */
  warnings: string[];
}

/** Thrown to end a run from any depth. */
export class Stop {
  readonly reason: CallEnding["reason"];

  constructor(reason: CallEnding["reason"]) {
    this.reason = reason;
  }
}

/** A script error. The interpreter places it at the current step, unless it knows its place. */
export class Fault extends Error {
  readonly code: string;
  readonly place: StepPlace | undefined;

  constructor(code: string, message: string, place?: StepPlace) {
    super(message);
    this.code = code;
    this.place = place;
  }
}
