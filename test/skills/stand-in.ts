import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { AgentBase } from "../../runtime/index.ts";

export type Reply = (response: ServerResponse, request: IncomingMessage) => void;

export const json =
  (value: unknown, status = 200): Reply =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

/** A server on loopback, in place of an outside service, until the test ends. */
export async function standIn(reply: Reply) {
  const requests: { url: URL; headers: IncomingMessage["headers"]; body: unknown }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({
      url: new URL(request.url!, `http://${request.headers.host}`),
      headers: request.headers,
      body: body && JSON.parse(body),
    });
    reply(response, request);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, requests };
}

/** An agent with one skill, a way to call its tool, and all that it logs. */
export function agentWith(skill: string, params: object, env: Record<string, string> = {}) {
  const logged: object[] = [];
  const agent = new AgentBase({
    name: "test",
    envProvider: env,
    logLevel: "debug",
    logger: (entry) => logged.push(entry),
  });
  agent.addSkill(skill, { ...params });
  async function call(tool: string, args: Record<string, unknown>) {
    await agent.ready();
    return String((await agent.onFunctionCall(tool, args)).toJSON().response);
  }
  return { agent, call, log: () => JSON.stringify(logged) };
}
