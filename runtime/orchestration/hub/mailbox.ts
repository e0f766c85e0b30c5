import type { Comm } from "../comm.ts";
import { LONGEST_TIMER_MS, onAbort } from "../deadline.ts";
import { QueueFullException, TimeoutException } from "../errors.ts";
import type { Agent } from "../processor.ts";
import { PriorityQueue } from "./priority-queue.ts";

export interface MailboxLimits {
  /** Messages that one agent handles at once. Default 100. */
  concurrency: number;
  /** Messages that may wait for one agent. Default 1000. */
  queueLimit: number;
}

/** Ends a wait: with a slot, or with the reason that there will be none. */
type Waiter = (refusal?: { reason: unknown }) => void;

export function expiredError(comm: Comm): TimeoutException {
  return new TimeoutException(`Message ${comm.id} expired before it was delivered`);
}

/** One agent's slots, and the messages that wait for one. */
export class Mailbox {
  agent: Agent;
  limits: MailboxLimits;
  readonly #queue = new PriorityQueue<Waiter>();
  #busy = 0;

  constructor(agent: Agent, limits: MailboxLimits) {
    this.agent = agent;
    this.limits = limits;
  }

  get waiting(): number {
    return this.#queue.size;
  }

  /** Takes a slot. If none is free, returns a promise of one. */
  enter(comm: Comm, signal: AbortSignal | undefined): Promise<void> | undefined {
    if (this.#busy < this.limits.concurrency) return void this.#busy++;
    if (this.waiting >= this.limits.queueLimit) {
      throw new QueueFullException(`The queue of "${this.agent.id}" is full, at ${this.waiting} messages`);
    }
    return this.#wait(comm, signal);
  }

  leave(): void {
    this.#busy--;
    this.admit();
  }

  /** Hands the free slots to waiting messages. */
  admit(): void {
    while (this.waiting > 0 && this.#busy < this.limits.concurrency) {
      this.#busy++;
      this.#queue.first()!();
    }
  }

  refuseWaiting(reason: Error): void {
    while (this.waiting > 0) this.#queue.first()!({ reason });
  }

  #wait(comm: Comm, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const finish: Waiter = (refusal) => {
        this.#queue.remove(place);
        unwatch?.();
        if (expiry) clearTimeout(expiry);
        if (refusal) reject(refusal.reason);
        else resolve();
      };
      const place = this.#queue.add(finish, comm.priority);
      const unwatch = signal && onAbort(signal, () => finish({ reason: signal.reason }));
      const lifeMs = comm.expiresAt === undefined ? Infinity : Math.max(0, comm.expiresAt - Date.now());
      const expiry =
        lifeMs > LONGEST_TIMER_MS
          ? undefined
          : setTimeout(() => finish({ reason: expiredError(comm) }), lifeMs);
    });
  }
}
