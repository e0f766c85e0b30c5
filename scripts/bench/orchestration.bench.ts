import type * as Orchestration from "../../runtime/orchestration/index.ts";
import { median, report } from "./measure.ts";

const built = "swmlkit/orchestration";
const { buildAgent, comm, CommHub, flow, SwarmAgent }: typeof Orchestration = await import(built);

type Comm = Orchestration.Comm;
type Work = (message: Comm) => Promise<unknown>;

const MESSAGES = 100_000;
const ROUNDS = 7;
const input = comm("What does part 4471 cost?", { from: "caller", data: { part: "4471" } });

/** Sends `count` messages from `senders` loops, and gives CPU microseconds for each. */
async function costOf(work: Work, count: number, senders: number): Promise<number> {
  const before = process.cpuUsage();
  const sender = async (): Promise<void> => {
    for (let sent = 0; sent < count / senders; sent++) await work(input);
  };
  await Promise.all(Array.from({ length: senders }, sender));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / count;
}

function heapKilobytes(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1024;
}

async function compare(
  direct: Work,
  ours: Work,
  count = MESSAGES,
  senders = 1,
): Promise<Record<string, number>> {
  for (const work of [direct, ours]) await costOf(work, count, senders);
  const heapBefore = heapKilobytes();
  const samples: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    samples.push([await costOf(direct, count, senders), await costOf(ours, count, senders)]);
  }
  return {
    messages: count,
    "direct µs": median(samples.map(([floor]) => floor)),
    "ours µs": median(samples.map(([, cost]) => cost)),
    ratio: median(samples.map(([floor, cost]) => cost / floor)),
    "heap growth KB": heapKilobytes() - heapBefore,
  };
}

const handlers = {
  replying: async (message: Comm): Promise<Comm> => message.reply("42 dollars", "desk"),
  // The least a handler can do, and so the worst case for the ratio.
  empty: async (message: Comm): Promise<Comm> => message,
};

const rows: Record<string, Record<string, number>> = {};
for (const [kind, handle] of Object.entries(handlers)) {
  const hub = new CommHub().register(buildAgent({ id: "desk", handle }));
  const send: Work = (message) => hub.send(message, "desk");
  const steps = ["a", "b", "c", "d", "e"].reduce((chain, name) => chain.step(name, handle), flow());
  const fiveTimes: Work = async (message) =>
    handle(await handle(await handle(await handle(await handle(message)))));
  rows[`hub, ${kind} handler`] = await compare(handle, send);
  rows[`five-step flow, ${kind} handlers`] = await compare(fiveTimes, (message) => steps.execute(message));
  if (kind === "empty") continue;

  rows["hub, 1,000 senders queueing"] = await compare(handle, send, MESSAGES, 1000);
  // Under a deadline the floor pays for a timer and a signal too.
  const timed =
    (work: Work): Work =>
    async (message) => {
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort(), 1000);
      await work(message);
      clearTimeout(timer);
      return controller.signal;
    };
  rows["hub, with a timeout"] = await compare(
    timed(handle),
    (message) => hub.send(message, "desk", { timeoutMs: 1000 }),
    20_000,
  );
  rows["five-step flow, with a timeout"] = await compare(
    timed(fiveTimes),
    (message) => steps.executeWithTimeout(message, 1000),
    20_000,
  );
  for (const [size, count] of [
    [3, 10_000],
    [300, 200],
  ] as const) {
    const workers = Array.from({ length: size }, (_, index) => buildAgent({ id: `w${index}`, handle }));
    const swarm = workers.reduce((all, worker) => all.addWorker(worker), new SwarmAgent({ id: "panel" }));
    const askAll: Work = (message) => Promise.all(workers.map(() => handle(message)));
    rows[`vote of ${size} workers`] = await compare(
      timed(askAll),
      (message) => swarm.process(message),
      count,
    );
  }
}
report(rows);
