import type { Comm } from "../comm.ts";
import type { TimedContext } from "../deadline.ts";
import { attempt, handlerOf, type Agent } from "../processor.ts";
import type { WorkerResult } from "./types.ts";

/** How much the latest result counts in a worker's reliability. */
const RECENCY = 0.3;

/** An agent in a swarm, with what the swarm has learnt of it. */
export class Worker {
  readonly agent: Agent;
  readonly weight: number;
  /** A moving average of how often it answered before its task ended, from 0 to 1. */
  reliability = 1;
  /** Grows while it waits for a turn. */
  credit = 0;

  constructor(agent: Agent, weight: number) {
    this.agent = agent;
    this.weight = weight;
  }

  async ask(input: Comm, context: TimedContext): Promise<WorkerResult> {
    const result = await attempt(this.agent.id, handlerOf(this.agent), input, context);
    this.reliability += (Number(result.success) - this.reliability) * RECENCY;
    return Object.assign(result, { weight: this.weight, input });
  }
}

export type Standing = (worker: Worker) => number;
export const byWeight: Standing = (worker) => worker.weight;
// The floor keeps a worker that has recovered from being left out for good.
export const byRecord: Standing = (worker) => worker.weight * Math.max(worker.reliability, 0.05);

export function ranked(workers: readonly Worker[], standing: Standing): Worker[] {
  return workers.toSorted((a, b) => standing(b) - standing(a));
}

/** The worker whose turn it is, then its stand-ins. Turns are spread evenly, in proportion to `standing`. */
export function nextTurn(workers: readonly Worker[], standing: Standing): Worker[] {
  for (const worker of workers) worker.credit += standing(worker);
  const order = ranked(workers, (worker) => worker.credit);
  order[0]!.credit -= workers.reduce((sum, worker) => sum + standing(worker), 0);
  return order;
}
