/** A tool call through mcp-gateway beside a direct MCP call, and pom-tool beside the least that Node must do. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { formatPom, POM_FORMATS } from "../../runtime/pom/formats/convert.ts";
import type { Pom } from "../../runtime/pom/pom.ts";
import { GatewayClient } from "../../runtime/skills/mcp-gateway/client.ts";
import { median, processCpuMilliseconds, report } from "./measure.ts";

const folder = mkdtempSync(join(tmpdir(), "swmlkit-bench-"));
const SERVER = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const ECHO = { message: "Where is my order?" };

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function startGateway(): Promise<{ client: GatewayClient; stop(): Promise<unknown> }> {
  const command = [process.execPath, SERVER];
  const config = {
    server: { host: "127.0.0.1", port: 0, auth_token: "bench" },
    services: { cold: { command }, warm: { command, keep_warm: true } },
    logging: { level: "off" },
  };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const child = spawn(process.execPath, ["dist/cli/mcp-gateway.js", "-c", join(folder, "config.json")]);
  const url = new URL(/http\S+/.exec(String(await once(child.stdout, "data")))?.[0] ?? "");
  const client = new GatewayClient({
    url,
    authorization: "Bearer bench",
    attempts: 1,
    timeoutMs: 30_000,
    verifyTls: true,
  });
  return { client, stop: () => (child.kill(), once(child, "exit")) };
}

async function benchGateway(): Promise<void> {
  const gateway = await startGateway();
  const through = (service: string): Promise<unknown> =>
    gateway.client.call(service, { tool: "echo", session_id: "a", arguments: ECHO });
  const client = new Client({ name: "bench", version: "1" });
  const direct = (): Promise<unknown> => client.callTool({ name: "echo", arguments: ECHO });

  // Lets the warm process finish starting.
  await new Promise((resume) => setTimeout(resume, 2000));
  const transport = new StdioClientTransport({ command: process.execPath, args: [SERVER], stderr: "ignore" });
  const firstDirect = await milliseconds(() => client.connect(transport).then(direct));
  const firstCold = await milliseconds(() => through("cold"));
  const firstWarm = await milliseconds(() => through("warm"));
  const pairs: [number, number][] = [];
  for (let round = 0; round < 4000; round++)
    pairs.push([await milliseconds(direct), await milliseconds(() => through("cold"))]);
  await Promise.all([client.close(), gateway.stop()]);

  const row = (directMs: number, gatewayMs: number): Record<string, number> => ({
    directMs,
    gatewayMs,
    ratio: gatewayMs / directMs,
  });
  report({
    "first call": row(firstDirect, firstCold),
    "first call, keep_warm": row(firstDirect, firstWarm),
    "later calls": row(median(pairs.map(([time]) => time)), median(pairs.map(([, time]) => time))),
  });
}

function pomOf(sections: number): Pom {
  return Array.from({ length: sections }, (_, index) => ({
    title: `Policy ${index}`,
    body: `Refunds & returns take <${index} days.\n\n**Never** promise a date that the system has not confirmed.`,
    bullets: ["Ask for the order number", "Confirm the caller's name", `Quote reference ${index}`],
    subsections: [{ title: "Exceptions", body: "Gift cards are final.", bullets: ["Offer store credit"] }],
  }));
}

async function benchPomTool(sections: number, rounds: number): Promise<void> {
  const file = (format: string): string => join(folder, `prompt.${format}`);
  const copyJson = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(process.argv[1])), null, 2))";
  const commands: Record<string, string[]> = { floor: ["-e", copyJson, file("json")] };
  for (const format of POM_FORMATS) {
    writeFileSync(file(format), await formatPom(pomOf(sections), format));
    commands[`${format} to json`] = ["dist/cli/pom-tool.js", file(format), "--output", "json"];
    commands[`json to ${format}`] = ["dist/cli/pom-tool.js", file("json"), "--output", format];
  }
  const times = processCpuMilliseconds(commands, rounds);
  console.log(`pom-tool on ${sections * 2} sections. The floor reads and writes them as JSON.`);
  report(
    Object.fromEntries(
      Object.entries(times).map(([name, cpuMs]) => [name, { cpuMs, ratio: cpuMs / (times.floor ?? 1) }]),
    ),
  );
}

try {
  await benchGateway();
  await benchPomTool(10, 7);
  await benchPomTool(5000, 3);
} finally {
  rmSync(folder, { recursive: true });
}
