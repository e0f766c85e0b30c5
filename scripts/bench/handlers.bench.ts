// One request through each interface that needs no socket, beside the least that such a handler must do.
import { createLambdaHandler } from "../../runtime/index.ts";
import { startCall } from "../../runtime/testing/index.ts";
import { createAgent, CREDENTIALS, type Size } from "./agent/agents.ts";
import { documentFetches, toolCalls } from "./agent/calls.ts";
import type { Call } from "./agent/load.ts";
import { median, report } from "./measure.ts";

const HOST = "agent.example.com";
const headers = {
  authorization: `Basic ${btoa(`${CREDENTIALS.authUser}:${CREDENTIALS.authPassword}`)}`,
  "content-type": "application/json",
};

async function microseconds(calls: readonly Call[], run: (call: Call) => unknown): Promise<number> {
  const rounds: number[] = [];
  while (rounds.length < 25) {
    const start = performance.now();
    for (const call of calls) await run(call);
    rounds.push(((performance.now() - start) * 1000) / calls.length);
  }
  return median(rounds.slice(10));
}

const requestOf = ({ target, body }: Call): Request =>
  new Request(`https://${HOST}${target}`, { method: "POST", headers, body });

const rows: Record<string, Record<string, number>> = {};
for (const size of ["1 tool", "realistic", "200 tools"] satisfies Size[]) {
  const agent = createAgent(size);
  const lambda = createLambdaHandler(agent);
  const reply = async (call: Call): Promise<string> => (await agent.fetch(requestOf(call))).text();
  const invoke = ({ target, body }: Call): unknown => {
    const [rawPath = "", rawQueryString = ""] = target.split("?");
    const requestContext = { domainName: HOST, stage: "$default", http: { method: "POST" } };
    return lambda({ rawPath, rawQueryString, headers, body, requestContext });
  };
  const routes = { document: documentFetches(false), "tool call": await toolCalls({ reply }) };
  for (const [route, calls] of Object.entries(routes)) {
    const fixed = Buffer.from(await reply(calls[0]!));
    const bare = await microseconds(
      calls,
      async (call) => (await requestOf(call).json(), new Response(fixed).text()),
    );
    const viaFetch = await microseconds(calls, reply);
    rows[`${size}: ${route}`] = {
      "agent.fetch µs": viaFetch,
      "× a bare Web handler": viaFetch / bare,
      "Lambda µs": await microseconds(calls, invoke),
    };
  }
  const testCall = async (): Promise<unknown> => {
    const call = await startCall(agent);
    return call.attempt("tool_0", { account: "1" }, { force: true });
  };
  rows[`${size}: startCall and a tool`] = {
    "test kit µs": await microseconds(routes.document.slice(0, 40), testCall),
  };
}
report(rows);
