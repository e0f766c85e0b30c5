// Resident memory of a dynamic agent over a million requests, half of them documents and half tool calls.
import { documentFetches, toolCalls } from "./agent/calls.ts";
import { buildPrograms, start } from "./agent/load.ts";
import { report } from "./measure.ts";

const STEP = 200_000;

await buildPrograms();
const agent = await start("realistic", "dynamic");
const calls = [...documentFetches(true), ...(await toolCalls(agent))];
const rows: Record<string, Record<string, number>> = {};
for (let sent = STEP; sent <= 1_000_000; sent += STEP) {
  rows[`${sent} requests`] = { MB: (await agent.load(calls, STEP)).megabytes };
}
agent.stop();
report(rows);
