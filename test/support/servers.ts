import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished } from "vitest";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts a program, waits until an agent is ready at `port`, and ends the program with the test. */
export async function startServer(port: number, program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"], ...options });
  onTestFinished(() => void child.kill());
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const isReady = async () => (await fetch(`http://127.0.0.1:${port}/ready`)).ok;
  await expect.poll(() => child.exitCode !== null || isReady(), { timeout: 60_000 }).toBe(true);
  expect(child.exitCode, said).toBeNull();
  return child;
}
