import { own } from "../../support/objects.ts";
import type { Comm } from "../comm.ts";
import { gatheringTime, NO_LIMIT, withDeadline, type RunContext } from "../deadline.ts";
import { ValidationException } from "../errors.ts";
import type { Agent } from "../processor.ts";
import { EmergentBehaviorSystem } from "./emergence.ts";
import { STRATEGIES } from "./strategies.ts";
import { TASKS } from "./tasks.ts";
import type { EmergentPattern, ScoringFunction, SwarmCoordinator, SwarmResult, SwarmTask } from "./types.ts";
import { Worker } from "./worker.ts";

export interface SwarmOptions {
  id: string;
  name?: string;
  description?: string;
  version?: string;
  /** What `process` makes of a message. By default a consensus task. */
  task?: Partial<Omit<SwarmTask, "input">>;
}

type PatternListener = (pattern: EmergentPattern) => void;

function oneOf<Value>(choices: Record<string, Value>, what: string, name: string): Value {
  const chosen = own(choices, name);
  if (chosen) return chosen;
  throw new ValidationException(`Unknown ${what} "${name}". Use one of: ${Object.keys(choices).join(", ")}`);
}

/** An agent whose answer comes from several weighted workers. */
export class SwarmAgent implements Agent {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly version: string;
  readonly #task: SwarmOptions["task"];
  readonly #workers = new Map<string, Worker>();
  readonly #listeners: [pattern: string, listener: PatternListener][] = [];
  #coordinator: SwarmCoordinator = {};
  #score: ScoringFunction | undefined;
  #emergence: EmergentBehaviorSystem | undefined;

  constructor({ id, name = id, description = "", version = "1.0.0", task }: SwarmOptions) {
    this.id = id;
    this.name = name;
    this.description = description;
    this.version = version;
    this.#task = task;
  }

  /** An agent with the id of a worker takes its place. */
  addWorker(agent: Agent, weight = 1): this {
    if (!Number.isFinite(weight) || weight <= 0) {
      throw new ValidationException(`The weight of "${agent.id}" must be a positive number, not ${weight}`);
    }
    this.#workers.set(agent.id, new Worker(agent, weight));
    return this;
  }

  removeWorker(agentId: string): boolean {
    return this.#workers.delete(agentId);
  }

  setCoordinator(coordinator: SwarmCoordinator): this {
    this.#coordinator = coordinator;
    return this;
  }

  /** Picks the winning answer in place of its workers' weight or, in a competition, their speed. */
  setScoringFunction(score: ScoringFunction): this {
    this.#score = score;
    return this;
  }

  enableEmergence(system = new EmergentBehaviorSystem()): this {
    this.#emergence = system;
    return this;
  }

  /** Calls `listener` whenever a task shows the pattern. Enables emergence if it is off. */
  onEmergence(pattern: "unanimity" | "split" | "outlier" | (string & {}), listener: PatternListener): this {
    this.#listeners.push([pattern, listener]);
    return this.enableEmergence(this.#emergence);
  }

  /** Resolves by the task's timeout, with the answers that have arrived. No worker can make it reject. */
  async execute(task: SwarmTask, outer: RunContext = NO_LIMIT): Promise<SwarmResult> {
    const { input, strategy = "parallel" } = task;
    const run = oneOf(TASKS, "task type", task.type);
    oneOf(STRATEGIES, "strategy", strategy);
    if (input.encrypted && (task.type === "distributed" || task.type === "collaborative")) {
      throw new ValidationException(`Decrypt the message first: a ${task.type} task has to change it`);
    }
    const coordinator = this.#coordinator;
    const workers = [...this.#workers.values()].filter(
      ({ agent }) => coordinator.accepts?.(agent, task) ?? true,
    );
    if (workers.length === 0) throw new ValidationException(`Swarm "${this.id}" has no worker for this task`);

    const { camps, ...outcome } = await withDeadline(gatheringTime(task.timeout, outer), outer, (context) =>
      run({ workers, input, strategy, coordinator, score: this.#score }, context),
    );
    outer.signal?.throwIfAborted();
    const emergentPatterns = this.#emergence?.detect(camps, outcome.workerResults) ?? [];
    for (const pattern of emergentPatterns) {
      for (const [name, listener] of this.#listeners) if (name === pattern.name) listener(pattern);
    }
    return { ...outcome, emergentPatterns };
  }

  /** Replies with the answer, and `confidence` in its data; or with an error message if there is none. */
  async process(comm: Comm, context?: RunContext): Promise<Comm> {
    const result = await this.execute({ type: "consensus", ...this.#task, input: comm }, context);
    const data = { confidence: result.confidence };
    if (result.consensus !== null) return comm.reply(result.consensus, this.id, { data });
    const tied = result.workerResults.some(({ success }) => success);
    return comm.reply(tied ? "The answers disagree." : "No answer is available.", this.id, {
      type: "error",
      data,
    });
  }
}
