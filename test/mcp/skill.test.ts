import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { AgentBase } from "../../runtime/index.ts";
import { validate } from "../../runtime/swml/index.ts";
import { startCall } from "../../runtime/testing/index.ts";
import { isRunning, startGateway, TOKEN } from "./servers.ts";

function agentOn(gateway_url, params = {}) {
  return new AgentBase({ name: "line", logLevel: "off" })
    .setPromptText("Help the caller.")
    .addSkill("mcp_gateway", { gateway_url, auth_token: TOKEN, ...params });
}

const ONLY_UNRULY = { services: [{ name: "unruly" }] };

it("uses the reference server and a second service in one call, and ends both with it", async () => {
  const { url, send } = await startGateway();
  const call = await startCall(agentOn(url));
  expect(call.activeTools).not.toContain("mcp_everything_simulate_research_query");
  expect(validate(call.document).diagnostics).toEqual([]);
  expect((await call.invoke("mcp_everything_get_sum", { a: 2, b: 40 })).response).toContain("42");
  const pid = Number((await call.invoke("mcp_unruly_pid")).response);
  expect((await send("GET", "/sessions")).body[call.id].services).toEqual(["everything", "unruly"]);

  await call.end();
  expect((await send("GET", "/sessions")).body).toEqual({});
  expect(isRunning(pid)).toBe(false);
});

it("keeps nested schemas and error results", async () => {
  const call = await startCall(
    agentOn((await startGateway()).url, { services: [{ name: "unruly", tools: ["order", "fail"] }] }),
  );
  const { functions } = call.document.sections.main.find((step) => step.ai).ai.SWAIG;
  expect(functions.map((each) => each.function)).toEqual([
    "mcp_unruly_order",
    "mcp_unruly_fail",
    "hangup_hook",
  ]);
  expect(functions[0].parameters.properties.items.items).toMatchObject({
    properties: { size: { enum: ["small", "large"] } },
    required: ["size"],
  });
  const order = { items: [{ size: "small", count: 2 }] };
  expect(JSON.parse((await call.invoke("mcp_unruly_order", order)).response)).toEqual(order);
  expect((await call.attempt("mcp_unruly_order", { items: [{ size: "huge" }] })).response).toContain(
    "items.0.size",
  );
  expect(await call.attempt("mcp_unruly_fail")).toMatchObject({
    response: "The function failed: No such order",
    failure: expect.any(String),
  });
});

it("says so when a server is killed or hangs, and then recovers", async () => {
  const { url } = await startGateway();
  const call = await startCall(agentOn(url, { ...ONLY_UNRULY, request_timeout: 3 }));
  const say = async (tool) => (await call.attempt(`mcp_unruly_${tool}`)).response;
  expect(await say("die")).toBe("The unruly service stopped before it could answer. Tell the caller so.");
  expect(await say("count")).toBe("1");
  expect(await say("freeze")).toBe("The unruly service did not answer in time. Tell the caller so.");
  await expect.poll(() => say("count"), { timeout: 20_000 }).toBe("1");
});

it("repeats only a request that did not reach its tool", async () => {
  const statuses = [503, 429, 200, 502, 200];
  const server = createServer((request, response) => {
    response.statusCode = request.method === "POST" ? statuses.shift() : 200;
    const tools = [{ name: "pay", description: "Pays ${global_data.pin}", inputSchema: { type: "object" } }];
    response.end(JSON.stringify(request.url === "/services" ? { bank: {} } : { tools, result: "Paid" }));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  const call = await startCall(agentOn(`http://127.0.0.1:${server.address().port}`));
  expect(JSON.stringify(call.document)).toContain("Pays $ {global_data.pin}");
  expect((await call.invoke("mcp_bank_pay")).response).toBe("Paid");
  expect((await call.attempt("mcp_bank_pay")).failure).toBeDefined();
  expect(statuses).toEqual([200]);
});

it("names what is wrong with its parameters", async () => {
  const { url } = await startGateway();
  expect(() => agentOn(url, { auth_token: "" })).toThrow("needs auth_token");
  expect(() => agentOn("localhost:8080")).toThrow("gateway_url");
  await expect(agentOn(url, { auth_token: "wrong" }).ready()).rejects.toThrow("missing or wrong");
  await expect(agentOn(url, { services: [{ name: "nope" }] }).ready()).rejects.toThrow(
    "It has: unruly, everything",
  );
  await expect(agentOn(url, { services: [{ name: "unruly", tools: ["x"] }] }).ready()).rejects.toThrow(
    'no tool "x"',
  );
});
