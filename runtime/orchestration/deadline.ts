import { setMaxListeners } from "node:events";
import { atLeast, TimeoutException } from "./errors.ts";

/** What a caller hands down to the work that it starts. `signal` and `deadline` are absent without a limit. */
export interface RunContext {
  /** Aborts when the answer is no longer wanted. Pass it to `fetch`. */
  readonly signal?: AbortSignal | undefined;
  /** When the caller stops waiting, on the clock of `performance.now()`. */
  readonly deadline?: number | undefined;
  /** Hears of each failure that is survived: of a branch, a worker, or a step that is retried or handled. */
  readonly onFailure?: ((source: string, error: unknown) => void) | undefined;
}

export interface TimedContext extends RunContext {
  readonly signal: AbortSignal;
  readonly deadline: number;
}

export const NO_LIMIT: RunContext = Object.freeze({});

const DEFAULT_WAIT_MS = 5000;
/** Node fires longer timers at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

// One real listener a signal: Node warns past ten, and scans them all to add another.
const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** Calls `listener` when `signal` aborts. Returns the function that stops watching. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = watchers.get(signal) ?? new Set();
  if (!watchers.has(signal)) {
    watchers.set(signal, listeners);
    signal.addEventListener("abort", notifyWatchers, { once: true });
  }
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function notifyWatchers(this: AbortSignal): void {
  for (const listener of watchers.get(this)!) listener();
}

/** Settles as `work` does, or rejects once `signal` aborts. What abandoned work does later is ignored. */
export function untilAborted<Value>(signal: AbortSignal, work: () => Value | Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = onAbort(signal, () => reject(signal.reason));
    const succeed = (value: Value): void => (stop(), resolve(value));
    const fail = (error: unknown): void => (stop(), reject(error));
    try {
      Promise.resolve(work()).then(succeed, fail);
    } catch (error) {
      fail(error);
    }
  });
}

export function timeLeft({ deadline = Infinity }: RunContext): number {
  return Math.max(0, deadline - performance.now());
}

/**
 * How long to wait for several answers. It ends before the caller's deadline, leaving a tenth of the time
 * to use the answers that did arrive.
 */
export function gatheringTime(timeoutMs: number | undefined, context: RunContext): number {
  const wanted = timeoutMs ?? (context.deadline === undefined ? DEFAULT_WAIT_MS : Infinity);
  return Math.min(atLeast(0, "The timeout", wanted), timeLeft(context) * 0.9);
}

/**
 * Gives `work` a signal that aborts after `timeoutMs`, with the outer signal, or on `cancel`. Work that must
 * end by then awaits through `untilAborted`.
 */
export async function withDeadline<Value>(
  timeoutMs: number,
  outer: RunContext,
  work: (context: TimedContext, cancel: (reason: Error) => void) => Promise<Value>,
): Promise<Value> {
  const waitMs = Math.min(atLeast(0, "The timeout", timeoutMs), timeLeft(outer), LONGEST_TIMER_MS);
  outer.signal?.throwIfAborted();
  const controller = new AbortController();
  // Every worker of a large swarm may listen to this one signal.
  setMaxListeners(Infinity, controller.signal);
  const cancel = (reason: unknown): void => controller.abort(reason);
  const timer = setTimeout(
    () => cancel(new TimeoutException(`No answer within ${Math.round(waitMs)} ms`)),
    waitMs,
  );
  const unlink = outer.signal && onAbort(outer.signal, () => cancel(outer.signal?.reason));
  try {
    return await work(
      { signal: controller.signal, deadline: performance.now() + waitMs, onFailure: outer.onFailure },
      cancel,
    );
  } finally {
    clearTimeout(timer);
    unlink?.();
  }
}

/** Waits `ms`, unless the context aborts or `cutShort` resolves first. */
export async function pause(ms: number, context: RunContext, cutShort?: Promise<unknown>): Promise<void> {
  if (context.signal?.aborted) return;
  await withDeadline(ms, context, async ({ signal }) => {
    await new Promise((resolve) => {
      onAbort(signal, () => resolve(undefined));
      void cutShort?.then(resolve);
    });
  });
}
