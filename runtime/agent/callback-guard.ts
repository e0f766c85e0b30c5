import type { AsyncLocalStorage } from "node:async_hooks";
import { isThenable } from "../support/objects.ts";
import type { Draft } from "./draft.ts";

/** Long enough for a lookup, and short enough that a caller still hears what went wrong. */
const PATIENCE_MS = 10_000;

interface Run {
  isOver: boolean;
}

function inTime(work: PromiseLike<unknown>, run: Run): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`The dynamic callback took over ${PATIENCE_MS} ms`)),
      PATIENCE_MS,
    );
    Promise.resolve(work)
      .finally(() => {
        clearTimeout(timer);
        run.isOver = true;
      })
      .then(resolve, reject);
  });
}

/** Keeps a dynamic callback from changing the `shared` draft, before or after an `await`, and from hanging. */
export function guarded<Args extends unknown[]>(
  callback: (...args: Args) => unknown,
  shared: Draft,
): (...args: Args) => unknown {
  let isOnStack = false;
  // Following promises slows every one in the process, so it is only for a callback that is known to wait.
  let waits = callback.constructor.name === "AsyncFunction";
  let runs: AsyncLocalStorage<Run> | undefined;
  shared.isLocked = () => isOnStack || runs?.getStore()?.isOver === false;
  return (...args) => {
    const run = { isOver: false };
    if (waits) runs ??= new (process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)();
    let outcome: unknown;
    isOnStack = true;
    try {
      outcome = runs ? runs.run(run, callback, ...args) : callback(...args);
    } finally {
      isOnStack = false;
      run.isOver = !isThenable(outcome);
    }
    if (!isThenable(outcome)) return outcome;
    waits = true;
    return inTime(outcome, run);
  };
}
