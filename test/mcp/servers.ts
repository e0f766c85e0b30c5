import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../support/commands.ts";

export const EVERYTHING = [
  process.execPath,
  join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js"),
];
export const UNRULY = [process.execPath, join(ROOT, "test/mcp/fixtures/unruly-server.mjs")];

/** A zombie counts as ended: in a container, nothing may be there to reap it. */
export function isRunning(pid: number) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes("Z");
  } catch (error) {
    if (error.status === 1) return false;
    throw error;
  }
}

export async function expectEnded(...pids: number[]) {
  await expect.poll(() => pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);
}
