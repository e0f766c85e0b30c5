import { Comm } from "../comm.ts";
import { timeLeft, withDeadline, type TimedContext } from "../deadline.ts";
import { STRATEGIES, withStandIns } from "./strategies.ts";
import type {
  Camp,
  ExecutionStrategy,
  ScoringFunction,
  SwarmCoordinator,
  SwarmResult,
  TaskType,
  WorkerResult,
} from "./types.ts";
import { answered, campsOf, exceeds, leaders, totalWeight } from "./vote.ts";
import { byRecord, byWeight, nextTurn, type Worker } from "./worker.ts";

export interface Assignment {
  readonly workers: readonly Worker[];
  readonly input: Comm;
  readonly strategy: ExecutionStrategy;
  readonly coordinator: SwarmCoordinator;
  readonly score: ScoringFunction | undefined;
}

type Outcome = Omit<SwarmResult, "emergentPatterns"> & { readonly camps: readonly Camp[] };
type Task = (assignment: Assignment, context: TimedContext) => Promise<Outcome>;

function outcome(
  winner: Camp | undefined,
  camps: Camp[],
  workers: readonly Worker[],
  workerResults: WorkerResult[],
): Outcome {
  const confidence = winner ? Math.min(1, winner.weight / totalWeight(workers)) : 0;
  return { consensus: winner?.answer ?? null, confidence, workerResults, camps };
}

function collectVotes(
  { workers, input, strategy, score }: Assignment,
  context: TimedContext,
): Promise<WorkerResult[]> {
  const half = totalWeight(workers) / 2;
  // Under a scoring function any further answer might win.
  const isMajority = (weight: number): boolean => !score && exceeds(weight, half);
  return STRATEGIES[strategy](
    {
      workers,
      input,
      suffice: (some) => isMajority(totalWeight(some)),
      isSettled: (results) =>
        isMajority(totalWeight(results)) && campsOf(results).some((camp) => isMajority(camp.weight)),
      stopsEarly: false,
    },
    context,
  );
}

function countVotes({ workers, score }: Assignment, votes: WorkerResult[], all = votes): Outcome {
  const camps = campsOf(votes);
  const [winner, tied] = leaders(camps, score);
  return outcome(tied ? undefined : winner, camps, workers, all);
}

const consensus: Task = async (assignment, context) =>
  countVotes(assignment, await collectVotes(assignment, context));

const collaborative: Task = async (assignment, context) => {
  const drafts = await withDeadline(timeLeft(context) / 2, context, (half) => collectVotes(assignment, half));
  const shown = drafts.filter(answered).map(({ agentId, reply }) => ({ agentId, content: reply.content }));
  if (shown.length === 0 || context.signal.aborted) return countVotes(assignment, drafts);
  const revisions = await collectVotes(
    { ...assignment, input: assignment.input.withData("drafts", shown) },
    context,
  );
  const votes = revisions.filter(answered);
  // A worker that was asked to revise and did not is taken to stand by its draft.
  const silent = new Set(revisions.filter((result) => !result.success).map((result) => result.agentId));
  const standing = drafts.filter((draft) => silent.has(draft.agentId));
  return countVotes(assignment, [...votes, ...standing], [...drafts, ...revisions]);
};

const competitive: Task = async ({ workers, input, strategy, score }, context) => {
  const results = await STRATEGIES[strategy](
    {
      workers,
      input,
      suffice: (some) => !score && some.length > 0,
      isSettled: (some) => !score && some.some(answered),
      stopsEarly: true,
    },
    context,
  );
  const camps = campsOf(results);
  return outcome(score ? leaders(camps, score)[0] : camps[0], camps, workers, results);
};

function lines(input: Comm): string[] {
  return input.content.split(/[\r\n]+/).filter((line) => line.trim() !== "");
}

function joinParts(parts: readonly WorkerResult[]): string {
  return parts.map(({ input, reply }) => reply?.content ?? `No answer for: ${input.content}`).join("\n");
}

const distributed: Task = async ({ workers, input, strategy, coordinator }, context) => {
  const parts = (coordinator.split?.(input) ?? lines(input)).map(
    (content) => new Comm(content, { ...input, id: undefined, parentId: input.id }),
  );
  const standing = strategy === "adaptive" ? byRecord : byWeight;
  const deal = (part: Comm, limit = context): Promise<WorkerResult[]> =>
    withStandIns(nextTurn(workers, standing), part, limit);
  const tries = strategy === "sequential" ? [] : await Promise.all(parts.map((part) => deal(part)));
  for (const part of parts.slice(tries.length)) {
    const shareMs = timeLeft(context) / (parts.length - tries.length);
    tries.push(
      await (context.signal.aborted
        ? deal(part)
        : withDeadline(shareMs, context, (limit) => deal(part, limit))),
    );
  }
  const last = tries.map((results) => results.at(-1)!);
  const done = last.filter(answered).length;
  return {
    consensus: done === 0 ? null : (coordinator.merge?.(last) ?? joinParts(last)),
    confidence: done === 0 ? 0 : done / parts.length,
    workerResults: tries.flat(),
    camps: [],
  };
};

export const TASKS: Record<TaskType, Task> = { consensus, collaborative, competitive, distributed };
