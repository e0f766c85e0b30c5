import { expect } from "vitest";
import { simulateCall } from "../../runtime/simulate/simulate-call.ts";

export const say = (text) => ({ play: { url: `say:${text}` } });

/** Runs `main`, a list of steps, or a whole map of sections. */
export function simulate(main, scenario = {}, options = {}) {
  return simulateCall({ sections: Array.isArray(main) ? { main } : main }, scenario, options);
}

export const failsWith = (code, message = /./) => ({
  ended: { reason: "error", error: { code, message: expect.stringMatching(message) } },
});
