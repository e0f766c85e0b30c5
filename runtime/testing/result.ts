import type { SwaigAction, SwaigActionName, SwaigResponse } from "../../generated/calling/types.ts";
import type { TraceEvent } from "../datamap/simulate.ts";
import { isObject, own } from "../support/objects.ts";

/** Something in a test call is not as expected. The message ends with what has happened in the call. */
export class CallError extends Error {
  override readonly name = "CallError";

  constructor(problem: string, transcript: string) {
    super(transcript ? `${problem}\n\nThe call so far:\n${transcript.replace(/^/gm, "  ")}` : problem);
  }
}

/** Whether `actual` has all of `expected`. Objects may have more keys, and a RegExp matches text. */
export function includes(actual: unknown, expected: unknown): boolean {
  if (expected instanceof RegExp) return typeof actual === "string" && actual.search(expected) >= 0;
  if (Array.isArray(expected)) {
    const isAsLong = Array.isArray(actual) && actual.length === expected.length;
    return isAsLong && expected.every((item, index) => includes(actual[index], item));
  }
  if (!isObject(expected)) return actual === expected;
  return (
    isObject(actual) && Object.entries(expected).every(([key, value]) => includes(own(actual, key), value))
  );
}

export function shown(value: unknown): string {
  return process
    .getBuiltinModule("node:util")
    .inspect(value, { depth: 8, breakLength: Infinity, compact: true });
}

/** How a tool's webhook or DataMap answered. */
export interface Outcome {
  /** The reply as it was sent. Absent when none came. */
  output?: SwaigResponse;
  /** What went wrong. There may be an `output` too, which tells the model so. */
  failure?: string;
  /** The DataMap's API answered with an error, and `output` is the fallback meant for that. */
  recovered?: boolean;
  /** The stages of a DataMap, with credentials masked. */
  trace?: TraceEvent[];
}

export class ToolResult {
  readonly tool: string;
  /** What the model reads. */
  readonly response: string;
  readonly actions: SwaigAction[];
  readonly output: Outcome["output"];
  readonly failure: Outcome["failure"];
  readonly recovered: boolean;
  readonly trace: TraceEvent[];
  /** Actions that had no effect, and templates that expanded to nothing. */
  readonly warnings: string[];
  readonly #transcript: () => string;

  constructor(tool: string, outcome: Outcome, transcript: () => string) {
    const { output, failure, recovered = false, trace = [] } = outcome;
    const { response = "", action = [] } = output ?? {};
    const parts = isObject(response) ? [response.tool_result, response.tool_prompt] : [response];
    this.tool = tool;
    this.response = parts.filter(Boolean).join("\n");
    this.actions = [action].flat().filter(isObject) as SwaigAction[];
    this.output = output;
    this.failure = failure;
    this.recovered = recovered;
    this.trace = trace;
    this.warnings = trace.flatMap((event) => (event.kind === "blank" ? [event.message] : []));
    this.#transcript = transcript;
  }

  /** Throws unless the response contains the text, or matches the pattern. */
  expectResponse(expected: string | RegExp): this {
    const { response } = this;
    if (typeof expected === "string" ? response.includes(expected) : includes(response, expected))
      return this;
    const problem = `Expected the response of ${this.tool} to have ${shown(expected)}, but it is ${shown(response)}.`;
    throw new CallError(problem, this.#transcript());
  }

  /** Throws unless there is such an action, with at least the fields of `value`. */
  expectAction(name: SwaigActionName, value?: unknown): this {
    const named = this.actions.filter((action) => name in action);
    if (named.some((action) => value === undefined || includes(action[name], value))) return this;
    const wanted = value === undefined ? name : `${name} with ${shown(value)}`;
    const found = this.actions.length > 0 ? shown(this.actions) : "none";
    throw new CallError(
      `Expected ${this.tool} to give the action ${wanted}, but it gave ${found}.`,
      this.#transcript(),
    );
  }
}
