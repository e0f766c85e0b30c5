import { afterEach, beforeEach, expect, vi } from "vitest";
import { buildAgent, type RunContext } from "../../runtime/orchestration/index.ts";

/** Runs a file on a simulated clock, and fails any test that leaves a timer behind. */
export function useSimulatedClock() {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => {
    const left = vi.getTimerCount();
    vi.useRealTimers();
    expect(left, "timers left running").toBe(0);
  });
}

/** Advances the clock until `work` settles, and no further. */
export async function settle<Value>(work: Promise<Value>): Promise<Value> {
  let settled = false;
  work.then(
    () => (settled = true),
    () => (settled = true),
  );
  await vi.advanceTimersByTimeAsync(0);
  while (!settled) {
    if (vi.getTimerCount() === 0) throw new Error("The work hangs, with no timer to end it");
    await vi.advanceTimersToNextTimerAsync();
  }
  return work;
}

export function pause(ms: number, { signal }: RunContext = {}) {
  return new Promise<void>((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    signal?.addEventListener("abort", () => (clearTimeout(timer), reject(signal.reason)));
  });
}

export const never = () => new Promise<never>(() => {});

export const says = (id: string, answer: string, afterMs = 0) =>
  buildAgent({
    id,
    handle: async (_, context) => (afterMs ? pause(afterMs, context).then(() => answer) : answer),
  });
export const hangs = (id: string) => buildAgent({ id, handle: never });
export const throws = (id: string) =>
  buildAgent({
    id,
    handle() {
      throw new Error(`${id} is down`);
    },
  });
