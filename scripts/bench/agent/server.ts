// A server under test: `bare <reply bytes>`, or `<size> [dynamic]`. It reports its port, then its usage on request.
import { createServer } from "node:http";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Size } from "./agents.ts";

export interface Usage {
  port: number;
  cpuSeconds: number;
  megabytes: number;
}

function bareServer(replyBytes: number): Promise<Server> {
  const reply = Buffer.alloc(replyBytes, "x");
  const headers = { "content-type": "application/json", "content-length": replyBytes };
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      JSON.parse(Buffer.concat(chunks).toString());
      response.writeHead(200, headers).end(reply);
    });
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

async function agentServer(size: Size, dynamic: boolean): Promise<Server> {
  const agent = (await import("./agents.ts")).createAgent(size, dynamic);
  await agent.serve();
  return agent.getApp();
}

const [kind, detail] = process.argv.slice(2);
const server = await (kind === "bare"
  ? bareServer(Number(detail))
  : agentServer(kind as Size, detail === "dynamic"));

function report(): void {
  const { user, system } = process.cpuUsage();
  const { port } = server.address() as AddressInfo;
  process.send?.({
    port,
    cpuSeconds: (user + system) / 1e6,
    megabytes: process.memoryUsage.rss() / 2 ** 20,
  } satisfies Usage);
}

process.on("message", report).on("disconnect", () => process.exit());
report();
