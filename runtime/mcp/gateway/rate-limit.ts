const UNIT_SECONDS: Record<string, number> = { second: 1, minute: 60, hour: 3600, day: 86_400 };

export interface Rate {
  count: number;
  seconds: number;
}

/** Reads "30 per minute", "30/minute" or "5 per 10 seconds". */
export function parseRate(text: string): Rate | undefined {
  const [, count, span = "1", unit = ""] =
    /^(\d+) *(?:per|\/) *(\d+)? *(second|minute|hour|day)s?$/i.exec(text.trim()) ?? [];
  const seconds = Number(span) * (UNIT_SECONDS[unit.toLowerCase()] ?? 0);
  return seconds > 0 ? { count: Number(count), seconds } : undefined;
}

/** Counts a request and returns 0, or else returns the seconds until one is allowed. */
export type RateLimiter = () => number;

export function rateLimiter(rates: readonly Rate[]): RateLimiter {
  const windows = rates.map((rate) => ({ ...rate, used: 0, end: 0 }));
  return () => {
    const now = performance.now() / 1000;
    let wait = 0;
    for (const window of windows) {
      if (now >= window.end) [window.used, window.end] = [0, now + window.seconds];
      if (window.used >= window.count) wait = Math.max(wait, Math.ceil(window.end - now));
    }
    if (wait === 0) for (const window of windows) window.used++;
    return wait;
  };
}
