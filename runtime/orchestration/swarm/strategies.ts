import type { Comm } from "../comm.ts";
import { pause, timeLeft, withDeadline, type TimedContext } from "../deadline.ts";
import { NotNeededException } from "../errors.ts";
import type { ExecutionStrategy, WorkerResult } from "./types.ts";
import { byRecord, byWeight, nextTurn, ranked, type Worker } from "./worker.ts";

/** One question, put to some of a swarm's workers. */
export interface Round {
  readonly workers: readonly Worker[];
  readonly input: Comm;
  /** Whether these workers could settle it without the rest, if they agreed. */
  suffice(workers: readonly Worker[]): boolean;
  /** Whether further answers could change nothing. */
  isSettled(results: readonly WorkerResult[]): boolean;
  /** Stop once settled under every strategy, and not only under `adaptive`. */
  readonly stopsEarly: boolean;
}

/** Results come in the order of their arrival. */
type Strategy = (round: Round, context: TimedContext) => Promise<WorkerResult[]>;

/** Asks one worker after another, each for `share(workersLeft)` of the remaining time, until `isDone`. */
async function oneByOne(
  workers: readonly Worker[],
  input: Comm,
  context: TimedContext,
  share: (workersLeft: number) => number,
  isDone: (results: readonly WorkerResult[]) => boolean,
): Promise<WorkerResult[]> {
  const results: WorkerResult[] = [];
  for (const [index, worker] of workers.entries()) {
    const allowedMs = timeLeft(context) * share(workers.length - index);
    const ask = (turn: TimedContext): Promise<WorkerResult> => worker.ask(input, turn);
    results.push(await (context.signal.aborted ? ask(context) : withDeadline(allowedMs, context, ask)));
    if (isDone(results)) break;
  }
  return results;
}

/** The first worker that answers. Each has half of the remaining time, so that a hang leaves some for the next. */
export function withStandIns(
  workers: readonly Worker[],
  input: Comm,
  context: TimedContext,
): Promise<WorkerResult[]> {
  const share = (workersLeft: number): number => (workersLeft > 1 ? 0.5 : 1);
  return oneByOne(workers, input, context, share, (results) => results.at(-1)!.success);
}

/** Asks `first` at once, and `reserves` too unless the round is settled within a third of the time. */
function together(
  round: Round,
  first: readonly Worker[],
  reserves: readonly Worker[],
  outer: TimedContext,
): Promise<WorkerResult[]> {
  return withDeadline(Infinity, outer, async (context, cancel) => {
    const results: WorkerResult[] = [];
    const ask = async (worker: Worker): Promise<void> => {
      results.push(await worker.ask(round.input, context));
      if (round.stopsEarly && !context.signal.aborted && round.isSettled(results)) {
        cancel(new NotNeededException("The task was settled without this worker"));
      }
    };
    const firstWave = Promise.all(first.map(ask));
    if (reserves.length > 0) {
      await pause(timeLeft(context) / 3, context, firstWave);
      if (!context.signal.aborted) await Promise.all(reserves.map(ask));
    }
    await firstWave;
    return results;
  });
}

export const STRATEGIES: Record<ExecutionStrategy, Strategy> = {
  parallel: (round, context) => together(round, round.workers, [], context),

  sequential: (round, context) =>
    oneByOne(
      ranked(round.workers, byWeight),
      round.input,
      context,
      (workersLeft) => 1 / workersLeft,
      (results) => round.stopsEarly && round.isSettled(results),
    ),

  round_robin: ({ workers, input }, context) => withStandIns(nextTurn(workers, byWeight), input, context),

  adaptive(round, context) {
    const reserves = ranked(round.workers, byRecord);
    const first: Worker[] = [];
    while (reserves.length > 0 && !round.suffice(first)) first.push(reserves.shift()!);
    return together({ ...round, stopsEarly: true }, first, reserves, context);
  },
};
