import { messageOf } from "../support/errors.ts";
import type { Comm } from "./comm.ts";
import {
  gatheringTime,
  NO_LIMIT,
  pause,
  timeLeft,
  untilAborted,
  withDeadline,
  type RunContext,
} from "./deadline.ts";
import { atLeast, ProcessingException, TimeoutException, ValidationException } from "./errors.ts";
import { attempt, handlerOf, replyFrom, type CommResult, type Handler, type Processor } from "./processor.ts";

export interface FlowOptions {
  name?: string;
  description?: string;
}

export interface ParallelOptions {
  /** How long to wait for the branches. By default until just before the deadline, or 5000 without one. */
  timeoutMs?: number;
  /** Makes the step's answer from every branch's result. By default, a `branch: content` line for each answer. */
  merge?: (results: readonly CommResult[], input: Comm) => ReturnType<Handler>;
}

export type ErrorHandler = (error: Error, step: string, input: Comm) => ReturnType<Handler>;

interface Step {
  readonly name: string;
  readonly run: Handler;
}

interface Plan {
  readonly name: string;
  readonly description: string;
  readonly steps: readonly Step[];
  readonly onError?: ErrorHandler;
  readonly maxRetries: number;
  readonly retryDelayMs: number;
}

function joinAnswers(results: readonly CommResult[]): string {
  return results.flatMap(({ agentId, reply }) => (reply ? `${agentId}: ${reply.content}` : [])).join("\n");
}

/** Steps that each receive the answer of the one before. A flow never changes: each method returns a new one. */
export class Flow implements Processor {
  readonly name: string;
  readonly description: string;
  readonly #plan: Plan;

  constructor(plan: Plan) {
    this.name = plan.name;
    this.description = plan.description;
    this.#plan = plan;
  }

  step(name: string, work: Handler | Processor): Flow {
    return new Flow({ ...this.#plan, steps: [...this.#plan.steps, { name, run: handlerOf(work) }] });
  }

  /** Runs one of two branches. Without `otherwise`, a message that fails the test passes through. */
  conditional(
    name: string,
    test: (comm: Comm) => boolean | Promise<boolean>,
    branch: Handler | Processor,
    otherwise: Handler | Processor = (comm) => comm,
  ): Flow {
    const [whenTrue, whenFalse] = [handlerOf(branch), handlerOf(otherwise)];
    return this.step(name, async (comm, context) =>
      ((await test(comm)) ? whenTrue : whenFalse)(comm, context),
    );
  }

  /** Asks every branch at once and goes on with the answers that arrive in time. It fails only if none does. */
  parallel(
    name: string,
    branches: Readonly<Record<string, Handler | Processor>>,
    { timeoutMs, merge = joinAnswers }: ParallelOptions = {},
  ): Flow {
    const handlers = Object.entries(branches).map(([id, work]) => [id, handlerOf(work)] as const);
    if (handlers.length === 0) throw new ValidationException(`Step "${name}" needs at least one branch`);
    return this.step(name, async (comm, outer) => {
      const results = await withDeadline(gatheringTime(timeoutMs, outer), outer, (context) =>
        Promise.all(handlers.map(([id, handler]) => attempt(id, handler, comm, context))),
      );
      outer.signal?.throwIfAborted();
      if (results.some((result) => result.success)) return merge(results, comm);
      const reasons = results.map(({ agentId, error }) => `${agentId}: ${messageOf(error)}`);
      throw new AggregateError(
        results.map(({ error }) => error),
        `No branch answered (${reasons.join("; ")})`,
      );
    });
  }

  /** When a step throws and no retry is left, the flow ends with this handler's answer. */
  errorHandler(onError: ErrorHandler): Flow {
    return new Flow({ ...this.#plan, onError });
  }

  /** Runs a step that throws again. Steps that have finished are not repeated. */
  withRetry(maxRetries = 3, delayMs = 1000): Flow {
    return new Flow({
      ...this.#plan,
      maxRetries: atLeast(0, "maxRetries", maxRetries),
      retryDelayMs: atLeast(0, "delayMs", delayMs),
    });
  }

  /** Runs the steps. One that answers with a message of type `error` ends the flow with it. */
  execute(input: Comm, context: RunContext = NO_LIMIT): Promise<Comm> {
    const { signal } = context;
    return signal ? untilAborted(signal, () => this.#run(input, context)) : this.#run(input, context);
  }

  /** Like `execute`, but when time runs out it aborts the work in flight and resolves to `null`. */
  executeWithTimeout(input: Comm, timeoutMs: number, outer: RunContext = NO_LIMIT): Promise<Comm | null> {
    return withDeadline(timeoutMs, outer, (context) =>
      this.execute(input, context).catch((error: unknown) => {
        if (error === context.signal.reason && error instanceof TimeoutException) return null;
        throw error;
      }),
    );
  }

  process(comm: Comm, context?: RunContext): Promise<Comm> {
    return this.execute(comm, context);
  }

  async #run(input: Comm, context: RunContext): Promise<Comm> {
    const { steps, maxRetries, retryDelayMs } = this.#plan;
    const { signal } = context;
    let current = input;
    for (let index = 0, retries = 0; index < steps.length && !signal?.aborted;) {
      const { name, run } = steps[index]!;
      try {
        current = replyFrom(name, current, await run(current, context));
        if (current.type === "error") break;
        index++;
        retries = 0;
      } catch (error) {
        signal?.throwIfAborted();
        // A retry that could only start after the deadline would cost the error handler its turn.
        const isFinal = retries++ >= maxRetries || retryDelayMs >= timeLeft(context);
        if (!isFinal || this.#plan.onError) context.onFailure?.(name, error);
        if (isFinal) return this.#fail(error, name, current);
        await pause(retryDelayMs, context);
      }
    }
    return current;
  }

  async #fail(cause: unknown, step: string, input: Comm): Promise<Comm> {
    const { onError } = this.#plan;
    const reason = messageOf(cause);
    if (!onError)
      throw new ProcessingException(`Step "${step}" of "${this.name}" failed: ${reason}`, { cause });
    const error = cause instanceof Error ? cause : new ProcessingException(reason, { cause });
    return replyFrom(this.name, input, await onError(error, step, input));
  }
}

export function flow({ name = "flow", description = "" }: FlowOptions = {}): Flow {
  return new Flow({ name, description, steps: [], maxRetries: 0, retryDelayMs: 0 });
}
