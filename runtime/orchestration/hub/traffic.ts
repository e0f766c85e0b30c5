import type { Comm } from "../comm.ts";

/** What has passed through a hub. */
export class Traffic {
  sent = 0;
  finished = 0;
  failed = 0;
  readonly #since = performance.now();
  readonly #limit: number;
  /** A ring: once full, `#next` points at the oldest entry. */
  readonly #recent: Comm[] = [];
  #next = 0;

  constructor(historyLimit: number) {
    this.#limit = historyLimit;
  }

  remember(comm: Comm): void {
    if (this.#limit === 0) return;
    this.#recent[this.#next++] = comm;
    if (this.#next >= this.#limit) this.#next = 0;
  }

  latest(count: number): Comm[] {
    const all = [...this.#recent.slice(this.#next), ...this.#recent.slice(0, this.#next)];
    return all.slice(Math.max(0, all.length - count));
  }

  sentPerSecond(): number {
    return this.sent === 0 ? 0 : (this.sent * 1000) / (performance.now() - this.#since);
  }
}
