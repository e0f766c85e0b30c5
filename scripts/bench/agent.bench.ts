// Requests per server CPU-second, beside a bare node:http server that parses the same body and sends as many bytes.
import type { Size } from "./agent/agents.ts";
import { documentFetches, toolCalls } from "./agent/calls.ts";
import { buildPrograms, start } from "./agent/load.ts";
import { median, report } from "./measure.ts";

const ROUTES = ["document", "dynamic document", "tool call"] as const;
const WARM_UP = 10_000;
const ROUND = 2500;
const ROUNDS = 5;

async function measure(size: Size, route: (typeof ROUTES)[number]): Promise<Record<string, number>> {
  const dynamic = route === "dynamic document";
  const agent = await start(size, dynamic ? "dynamic" : "static");
  const calls = route === "tool call" ? await toolCalls(agent) : documentFetches(dynamic);
  const bytes = Buffer.byteLength(await agent.reply(calls[0]!));
  const bare = await start("bare", String(bytes));
  const rate = async (count: number): Promise<[number, number]> => [
    (await agent.load(calls, count)).perCpuSecond,
    (await bare.load(calls, count)).perCpuSecond,
  ];
  const share = bytes > 50_000 ? 0.4 : 1;
  await rate(WARM_UP * share);
  const rounds: [number, number][] = [];
  while (rounds.length < ROUNDS) rounds.push(await rate(ROUND * share));
  agent.stop();
  bare.stop();
  return {
    "reply bytes": bytes,
    swmlkit: median(rounds.map(([ours]) => ours)),
    bare: median(rounds.map(([, theirs]) => theirs)),
    "of bare": median(rounds.map(([ours, theirs]) => ours / theirs)),
  };
}

await buildPrograms();
const rows: Record<string, Record<string, number>> = {};
const sizes = process.argv.length > 2 ? process.argv.slice(2) : ["realistic", "1 tool", "200 tools"];
for (const size of sizes as Size[]) {
  for (const route of ROUTES) rows[`${size}: ${route}`] = await measure(size, route);
}
report(rows);
