import { FunctionResult } from "../result/function-result.ts";

const TOOL_ERROR: unique symbol = Symbol.for("swmlkit.ToolError");

/** Thrown by a handler to tell the model what went wrong. The text of any other error is only logged. */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly [TOOL_ERROR] = true;
}

export function isToolError(error: unknown): error is ToolError {
  return error instanceof Error && TOOL_ERROR in error;
}

export type FailureKind = "unknown-tool" | "refused" | "invalid-arguments" | "error" | "timeout";

/** A failed tool call gets status 200, so that the model can explain it. This header holds the kind. */
export const FAILURE_HEADER = "x-swaig-failure";

const ADVICE = "Tell the caller that this did not work.";

const DEFAULT_RESPONSES: Record<FailureKind, string> = {
  "unknown-tool": `There is no such function. ${ADVICE}`,
  refused: `The function was refused for security reasons. ${ADVICE}`,
  "invalid-arguments": "The arguments were not valid. Correct them and call the function again.",
  error: `The function failed. ${ADVICE}`,
  timeout: "The function took too long, and may or may not have had its effect. Tell the caller so.",
};

/** The result of a tool call that failed. Its response is for the model; its cause is for the log. */
export class ToolFailure extends FunctionResult {
  readonly kind: FailureKind;
  readonly cause: unknown;

  constructor(kind: FailureKind, cause?: unknown, response: string = DEFAULT_RESPONSES[kind]) {
    super(response);
    this.kind = kind;
    this.cause = cause;
  }
}

export function failureOf(error: unknown): ToolFailure {
  return new ToolFailure("error", error, isToolError(error) ? error.message : undefined);
}
