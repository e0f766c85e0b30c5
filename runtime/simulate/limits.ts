/** The platform's own limits and defaults. */
export const PLATFORM = {
  jumps: 100,
  transfers: 32,
  callSeconds: 14_400,
  savedBodyBytes: 65_536,
  savedHeaders: 64,
  messageSteps: 100,
  messageRequests: 10,
  messageRequestSeconds: 5,
  messageMedia: 8,
} as const;

/** Ours, far above real use, so that any script ends soon. */
export const SIMULATOR = {
  steps: 10_000,
  /** The platform has such a limit, but does not publish it. */
  depth: 64,
  /** Of everything expanded, fetched or handed to an expression in one run. */
  characters: 50_000_000,
  expressionSeconds: 10,
  liveSeconds: 30,
} as const;
