import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { gatewayConfig, serveGateway } from "../../runtime/mcp/index.ts";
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

export const TOKEN = "a-token";

export function configWith(extra = {}) {
  return {
    services: { unruly: { command: UNRULY }, everything: { command: EVERYTHING } },
    logging: { level: "off" },
    ...extra,
    server: { host: "127.0.0.1", port: 0, auth_token: TOKEN, ...extra.server },
  };
}

export function clientOf(url: string) {
  const send = async (method, path, body?, authorization = `Bearer ${TOKEN}`) => {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method, headers: { authorization }, body: text });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  const call = (session_id, tool, extra = {}, service = "unruly") =>
    send("POST", `/services/${service}/call`, { session_id, tool, ...extra });
  const number = async (session, tool) => Number((await call(session, tool)).body.result);
  return { url, send, call, number };
}

export async function startGateway(extra = {}, env = {}) {
  const { url, stop } = await serveGateway(gatewayConfig(configWith(extra), env));
  onTestFinished(stop);
  return clientOf(url);
}
