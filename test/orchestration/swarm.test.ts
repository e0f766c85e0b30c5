import { describe, expect, it, vi } from "vitest";
import {
  buildAgent,
  comm,
  EmergentBehaviorSystem,
  ExecutionStrategy,
  SwarmAgent,
  TaskType,
  type Agent,
  type SwarmTask,
} from "../../runtime/orchestration/index.ts";
import { hangs, pause, says, settle, throws, useSimulatedClock } from "./workers.ts";

useSimulatedClock();

function swarmOf(...workers: (Agent | [Agent, number])[]) {
  const swarm = new SwarmAgent({ id: "swarm" });
  for (const worker of workers) swarm.addWorker(...((Array.isArray(worker) ? worker : [worker]) as [Agent]));
  return swarm;
}

async function run(swarm: SwarmAgent, task: Partial<SwarmTask> = {}) {
  const start = Date.now();
  const result = await settle(swarm.execute({ type: TaskType.CONSENSUS, input: comm("?"), ...task }));
  return { ...result, tookMs: Date.now() - start, asked: result.workerResults.map((r) => r.agentId) };
}

const voters = (...answers: string[]) =>
  swarmOf(...answers.map((answer, index) => says(`w${index}`, answer)));
const echo = (id: string) =>
  buildAgent({ id, handle: ({ content }, context) => pause(10, context).then(() => `${id}:${content}`) });

describe("consensus", () => {
  it("is a weighted vote", async () => {
    const swarm = swarmOf(says("a", "no"), says("b", "no"), [says("c", "yes"), 3]);
    expect(await run(swarm)).toMatchObject({ consensus: "yes", confidence: 0.6 });
    expect(swarm.removeWorker("c")).toBe(true);
    expect(await run(swarm)).toMatchObject({ consensus: "no", confidence: 1 });
  });

  it("counts answers that differ in case, spacing or a closing stop as one", async () => {
    expect(await run(voters("In stock", " in  STOCK.", "Sold out", "in stock!"))).toMatchObject({
      consensus: "In stock",
      confidence: 0.75,
    });
  });

  it("has no answer in a tie, or when nobody answers", async () => {
    const tied = swarmOf([says("a", "x"), 0.1], [says("b", "x"), 0.2], [says("c", "y"), 0.3]);
    expect(await run(tied)).toMatchObject({ consensus: null, confidence: 0 });
    expect(await tied.process(comm("?"))).toMatchObject({ type: "error", content: "The answers disagree." });
    expect(await swarmOf(throws("a")).process(comm("?"))).toMatchObject({
      type: "error",
      content: "No answer is available.",
    });
  });

  it("is less confident for every worker that fails", async () => {
    expect(await run(swarmOf(says("a", "yes"), throws("b"), hangs("c"), says("d", "yes")))).toMatchObject({
      consensus: "yes",
      confidence: 0.5,
      tookMs: 5000,
    });
  });
});

describe.each(Object.values(TaskType))("a %s task", (type) => {
  it.each(Object.values(ExecutionStrategy))(
    "survives workers that throw, hang and answer late, %s",
    async (strategy) => {
      const swarm = swarmOf(
        [hangs("stuck"), 4],
        [throws("bad"), 3],
        [says("late", "no", 60_000), 2],
        says("ok", "yes", 10),
      );
      const result = await run(swarm, { type, strategy, timeout: 1000 });
      expect(result.consensus).toBe("yes");
      expect(result.tookMs).toBeLessThanOrEqual(1000);
      expect(new Set(result.asked)).toEqual(new Set(["stuck", "bad", "late", "ok"]));
    },
  );

  it.each(Object.values(ExecutionStrategy))("ends when its caller aborts, %s", async (strategy) => {
    const controller = new AbortController();
    const running = swarmOf(hangs("a"), hangs("b")).execute(
      { type, strategy, input: comm("1\n2") },
      { signal: controller.signal },
    );
    controller.abort(new Error("hung up"));
    await expect(running).rejects.toThrow("hung up");
  });
});

describe("task types", () => {
  it("competitive: the first answer wins and the rest are stopped", async () => {
    const result = await run(swarmOf(says("slow", "b", 900), throws("bad"), says("quick", "a", 20)), {
      type: "competitive",
    });
    expect(result).toMatchObject({ consensus: "a", tookMs: 20 });
    expect(result.workerResults.at(-1)).toMatchObject({
      agentId: "slow",
      error: { name: "NotNeededException" },
    });
  });

  it.each(["competitive", "consensus"] as const)(
    "%s: a scoring function hears everyone and picks the winner",
    async (type) => {
      const swarm = swarmOf([says("a", "30", 1), 2], says("b", "10", 500), says("c", "20", 2));
      swarm.setScoringFunction(([first]) => -Number(first.reply.content));
      expect(await run(swarm, { type, strategy: "adaptive" })).toMatchObject({
        consensus: "10",
        confidence: 0.25,
      });
      await expect(run(swarm.setScoringFunction(() => Number.NaN))).rejects.toThrow('no number for "30"');
    },
  );

  it("distributed: deals the lines by weight and joins the answers in order", async () => {
    const swarm = () => swarmOf([echo("a"), 2], echo("b"));
    const task = { type: "distributed", input: comm("1\r\n2\n\n3\n") } as const;
    expect(await run(swarm(), task)).toMatchObject({ consensus: "a:1\nb:2\na:3", confidence: 1, tookMs: 10 });
    expect(await run(swarm(), { ...task, strategy: "sequential" })).toMatchObject({
      consensus: "a:1\nb:2\na:3",
      tookMs: 30,
    });
  });

  it("distributed: says which part is missing", async () => {
    const picky = buildAgent({
      id: "picky",
      handle: ({ content }) => (content === "2" ? Promise.reject(new Error()) : "done"),
    });
    expect(await run(swarmOf(picky), { type: "distributed", input: comm("1\n2") })).toMatchObject({
      consensus: "done\nNo answer for: 2",
      confidence: 0.5,
    });
  });

  it("lets a coordinator choose the workers, split the task and merge the parts", async () => {
    const swarm = swarmOf(echo("a"), echo("off"), echo("b")).setCoordinator({
      accepts: (worker) => worker.id !== "off",
      split: (input) => input.content.split(","),
      merge: (parts) => parts.map((part) => part.reply?.content).join("+"),
    });
    expect((await run(swarm, { type: "distributed", input: comm("1,2,3") })).consensus).toBe("a:1+b:2+a:3");
  });

  it("collaborative: workers see each other's drafts, and a silent one stands by its own", async () => {
    const learner = buildAgent({
      id: "learner",
      handle: ({ data }) =>
        (data.drafts as { agentId: string; content: string }[] | undefined)?.find(
          (d) => d.agentId === "expert",
        )?.content ?? "unsure",
    });
    const expert = buildAgent({
      id: "expert",
      handle: ({ data }) => (data.drafts ? Promise.reject(new Error()) : "42"),
    });
    expect(await run(swarmOf(learner, expert), { type: "collaborative" })).toMatchObject({
      consensus: "42",
      confidence: 1,
      workerResults: { length: 4 },
    });
  });
});

describe("strategies", () => {
  const trio = () => swarmOf(says("a", "x", 100), [says("b", "x", 100), 1.5], says("c", "x", 100));

  it("parallel asks all at once; sequential asks the heaviest first", async () => {
    expect(await run(trio())).toMatchObject({ asked: ["a", "b", "c"], tookMs: 100 });
    expect(await run(trio(), { strategy: "sequential" })).toMatchObject({
      asked: ["b", "a", "c"],
      tookMs: 300,
    });
  });

  it("round robin asks one worker a task, in proportion to weight", async () => {
    const swarm = swarmOf([says("a", "a"), 2], says("b", "b"));
    const asked = [];
    for (let turn = 0; turn < 6; turn++) asked.push(...(await run(swarm, { strategy: "round_robin" })).asked);
    expect(asked.join("")).toBe("abaaba");
  });

  it("adaptive asks a bare majority, and the rest only if it disagrees", async () => {
    expect((await run(voters("x", "x", "y"), { strategy: "adaptive" })).asked).toEqual(["w0", "w1"]);
    expect(await run(voters("x", "y", "y"), { strategy: "adaptive" })).toMatchObject({
      consensus: "y",
      asked: ["w0", "w1", "w2"],
    });
  });

  it("adaptive learns to pass over a worker that fails", async () => {
    const swarm = swarmOf(throws("bad"), says("a", "x"), says("b", "x"));
    expect((await run(swarm, { strategy: "adaptive" })).asked).toContain("bad");
    expect((await run(swarm, { strategy: "adaptive" })).asked).toEqual(["a", "b"]);
  });

  it("adaptive learns to pass over a worker that hangs", async () => {
    const swarm = swarmOf(hangs("stuck"), says("a", "x"), says("b", "x"));
    expect((await run(swarm, { strategy: "adaptive", timeout: 3000 })).tookMs).toBe(1000);
    expect((await run(swarm, { strategy: "adaptive", timeout: 3000 })).tookMs).toBe(0);
  });
});

describe("emergence", () => {
  it.each([
    [["x", "x"], { unanimity: ["w0", "w1"] }],
    [["x", "y"], { split: ["w0", "w1"] }],
    [["x", "y", "z", "x"], { split: ["w0", "w3", "w1", "w2"] }],
    [["x", "y", "x"], { outlier: ["w1"] }],
    [["x", "x", "x", "y", "y"], {}],
    [["x"], {}],
  ])("finds in %j the patterns %j", async (answers, expected) => {
    const { emergentPatterns } = await run(voters(...answers).enableEmergence());
    expect(Object.fromEntries(emergentPatterns.map((p) => [p.name, p.workerIds]))).toEqual(expected);
  });

  it("is off until enabled, and calls listeners of built-in and added patterns", async () => {
    const swarm = swarmOf(says("a", "x"), says("b", "x"), throws("c"));
    expect((await run(swarm)).emergentPatterns).toEqual([]);
    const system = new EmergentBehaviorSystem().addDetector("outage", (_, results) => ({
      description: "Down",
      workerIds: results.filter((r) => !r.success).map((r) => r.agentId),
    }));
    const heard = vi.fn();
    await run(swarm.enableEmergence(system).onEmergence("outage", heard).onEmergence("split", heard));
    expect(heard.mock.calls).toEqual([[{ name: "outage", description: "Down", workerIds: ["c"] }]]);
  });
});

describe("SwarmAgent", () => {
  it("is an agent, so it can work in another swarm, and beats its caller's deadline", async () => {
    const inner = new SwarmAgent({ id: "inner" }).addWorker(says("a", "x")).addWorker(hangs("b"));
    const outer = new SwarmAgent({ id: "outer", task: { type: "competitive", timeout: 1000 } }).addWorker(
      inner,
    );
    expect(await settle(outer.process(comm("?")))).toMatchObject({
      content: "x",
      from: "outer",
      data: { confidence: 1 },
    });
  });

  it("names mistakes in its set-up", async () => {
    expect(() => swarmOf([says("a", ""), 0])).toThrow("must be a positive number");
    await expect(run(swarmOf())).rejects.toThrow("has no worker");
    await expect(run(voters("x"), { type: "CONSENSUS" as never })).rejects.toThrow("Use one of: consensus");
    await expect(run(voters("x"), { strategy: "fast" as never })).rejects.toThrow('Unknown strategy "fast"');
    await expect(
      run(voters("x"), { type: "distributed", input: comm("?").encrypt(new Uint8Array(32)) }),
    ).rejects.toThrow("Decrypt");
  });
});
