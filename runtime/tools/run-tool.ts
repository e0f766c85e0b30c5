import type { SwaigRequest } from "../../generated/calling/types.ts";
import type { FunctionResult } from "../result/function-result.ts";
import type { Log } from "../serve/log.ts";
import { isThenable } from "../support/objects.ts";
import type { CheckedArguments } from "./check-arguments.ts";
import { failureOf, ToolFailure } from "./failure.ts";
import { toFunctionResult } from "./returned.ts";
import type { ToolContext, ToolDefinition } from "./tool-definition.ts";

const MAX_PROBLEMS = 10;

/** Most handlers never ask for their signal, which costs more than the rest of a call. */
class LazyContext implements ToolContext {
  readonly log: Log;
  #controller: AbortController | undefined;

  constructor(log: Log) {
    this.log = log;
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  abort(reason: unknown): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }
}

function invalidArguments(problems: string[]): ToolFailure {
  const list = problems.slice(0, MAX_PROBLEMS).join("; ");
  const response = `The arguments were not valid: ${list}. Correct them, asking the caller if need be, and call the function again.`;
  return new ToolFailure("invalid-arguments", list, response);
}

function inTime(
  work: Promise<unknown>,
  timeoutMs: number,
  context: LazyContext,
  outer?: AbortSignal,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const giveUp = (kind: "timeout" | "error", reason: unknown): void => {
      release();
      resolve(new ToolFailure(kind, reason));
      context.abort(reason);
    };
    const cancel = (): void => giveUp("error", outer?.reason);
    const expire = (): void =>
      giveUp("timeout", new DOMException(`No result in ${timeoutMs} ms`, "TimeoutError"));
    const timer = setTimeout(expire, timeoutMs);
    const release = (): void => {
      clearTimeout(timer);
      outer?.removeEventListener("abort", cancel);
    };
    outer?.addEventListener("abort", cancel);
    work.then(resolve, reject).finally(release);
  });
}

/**
 * Checks the arguments, and runs the handler until it ends, its time is up or `signal` aborts.
 * It never rejects: whatever goes wrong comes back as a `ToolFailure`.
 */
export async function runTool(
  tool: ToolDefinition,
  args: unknown,
  raw: Partial<SwaigRequest> = {},
  { signal, log = () => {} }: Partial<ToolContext> = {},
): Promise<FunctionResult> {
  const context = new LazyContext(log);
  const call = (checked: CheckedArguments): unknown =>
    checked.problems
      ? invalidArguments(checked.problems)
      : tool.handler(checked.value as never, raw as SwaigRequest, context);
  try {
    const check = await tool.prepare();
    signal?.throwIfAborted();
    const checked = check(args);
    const work = checked instanceof Promise ? checked.then(call) : call(checked);
    return toFunctionResult(
      isThenable(work) ? await inTime(Promise.resolve(work), tool.timeoutMs, context, signal) : work,
    );
  } catch (error) {
    return failureOf(error);
  }
}
