import type { Comm } from "../comm.ts";
import type { Agent, CommResult } from "../processor.ts";

/** How the workers' answers become one. */
export const TaskType = {
  CONSENSUS: "consensus",
  DISTRIBUTED: "distributed",
  COMPETITIVE: "competitive",
  COLLABORATIVE: "collaborative",
} as const;
export type TaskType = (typeof TaskType)[keyof typeof TaskType];

/** Which workers are asked, and when. */
export const ExecutionStrategy = {
  SEQUENTIAL: "sequential",
  PARALLEL: "parallel",
  ADAPTIVE: "adaptive",
  ROUND_ROBIN: "round_robin",
} as const;
export type ExecutionStrategy = (typeof ExecutionStrategy)[keyof typeof ExecutionStrategy];

export interface SwarmTask {
  type: TaskType;
  input: Comm;
  /** Default `parallel`. */
  strategy?: ExecutionStrategy;
  /** Milliseconds. By default until just before the caller's deadline, or 5000 without one. */
  timeout?: number;
}

export type WorkerResult = CommResult & { readonly weight: number; readonly input: Comm };
export type WorkerAnswer = WorkerResult & { readonly success: true };

/** The workers that gave one answer. */
export interface Camp {
  readonly answer: string;
  readonly results: readonly WorkerAnswer[];
  readonly weight: number;
}

/** Scores one answer, given the results of the workers that gave it. The highest score wins. */
export type ScoringFunction = (results: readonly WorkerAnswer[]) => number;

export interface SwarmCoordinator {
  /** Whether a worker takes part in a task. By default all do. */
  accepts?(worker: Agent, task: SwarmTask): boolean;
  /** The parts of a distributed task. By default its lines. */
  split?(input: Comm): readonly string[];
  /** The answer to a distributed task, from each part's last result. By default a line for each. */
  merge?(parts: readonly WorkerResult[]): string;
}

export interface EmergentPattern {
  readonly name: string;
  readonly description: string;
  readonly workerIds: readonly string[];
}

export interface SwarmResult {
  /** The answer, or `null` if no worker gave one or the vote was tied. */
  readonly consensus: string | null;
  /** From 0 to 1: the share of all workers' weight behind the answer, or of a distributed task's parts done. */
  readonly confidence: number;
  readonly workerResults: readonly WorkerResult[];
  readonly emergentPatterns: readonly EmergentPattern[];
}
