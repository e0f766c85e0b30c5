import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, it, onTestFinished, vi } from "vitest";
import { fill, indexJson, templateSharing } from "../../runtime/agent/template.ts";
import { AgentBase } from "../../runtime/index.ts";
import { aiIn, aiOf, loggingAgent, newAgent, OPTIONS, post, startCall, toolCall } from "./calls.ts";

function tenantAgent() {
  const agent = newAgent().promptAddSection("Role", "Clerk").setGlobalData({ shared: true });
  agent.defineContexts().addContext("default").addStep("ask").setText("Ask");
  return agent.setDynamicConfigCallback(async ({ tenant }, _body, headers, view) => {
    view.promptAddToSection("Role", [tenant]).addHint(tenant);
    await sleep(tenant.length % 3);
    view.updateGlobalData({ header: headers["x-tenant"] }).addLanguage(tenant, "en-US", "v");
    view.defineContexts().getContext("default").addStep("own").setText(tenant);
    view.defineTool("whoami", tenant, {}, () => tenant).addPostAiVerb("set", { tenant });
  });
}

it("keeps 200 concurrent tenants apart, and leaves the agent as it was", async () => {
  const agent = tenantAgent();
  const before = agent.renderSwmlJson();
  const tenants = Array.from({ length: 200 }, (_, index) => `tenant-${index}`);
  await Promise.all(
    tenants.map(async (tenant) => {
      const { document, ai, call } = await startCall(agent, `/?tenant=${tenant}`, tenant, {
        "X-Tenant": tenant,
      });
      expect(new Set(JSON.stringify(document).match(/tenant-\d+/g))).toEqual(new Set([tenant]));
      expect(ai.global_data).toEqual({ shared: true, header: tenant });
      expect(await call("whoami")).toEqual({ response: tenant });
    }),
  );
  expect(agent.renderSwmlJson()).toBe(before);
});

it("runs a tool that the callback added on another replica, but not for another tenant", async () => {
  const { url, call } = await startCall(tenantAgent(), "/?tenant=acme");
  expect(await call("whoami", {}, tenantAgent())).toEqual({ response: "acme" });
  const swapped = await post(tenantAgent(), url.replace("acme", "rival"), toolCall("whoami"));
  expect(swapped.headers.get("x-swaig-failure")).toBe("refused");
});

it("carries what came in a header through the query, and replaces a shared tool", async () => {
  const summaries = [];
  const agent = newAgent().defineTool("whoami", "W", {}, () => "nobody");
  agent.setDynamicConfigCallback((query, _body, headers, view) => {
    const id = query.id ?? headers["x-customer-id"];
    view.addSwaigQueryParams({ id }).defineTool("whoami", "W", {}, () => id);
    view.onSummary((summary) => summaries.push([id, summary]));
  });
  const { ai, call } = await startCall(agent, "/", "call-1", { "X-Customer-ID": "42" });
  expect(ai.SWAIG.functions).toHaveLength(1);
  expect(await call("whoami")).toEqual({ response: "42" });
  await post(agent, ai.post_prompt_url, { call_id: "call-1", post_prompt_data: { raw: "Fine" } });
  expect(summaries).toEqual([["42", "Fine"]]);
});

it("lets no text of the request become a template", async () => {
  const agent = newAgent().onSummary(() => {});
  agent.setDynamicConfigCallback((query, body, headers, view) =>
    view.setGlobalData({ query, body, header: headers["x-name"] }),
  );
  const body = '{"call":{"call_id":"${a}","from":"\\u0024\\u007benvs.key} @{expr 1}"}}';
  const response = await post(agent, "/?q=${envs.key}&%25{b}=1", body, { "x-name": "%{envs.key}" });
  const text = await response.text();
  expect(text).not.toMatch(/[$%@]\{/);
  expect(aiIn(JSON.parse(text)).global_data.query.q).toBe("$ {envs.key}");
});

it("refuses a callback that changes the shared agent", async () => {
  const { agent, logs } = loggingAgent();
  agent.setDynamicConfigCallback(({ tenant }) => agent.addHint(tenant));
  expect((await post(agent, "/?tenant=acme", {})).status).toBe(500);
  expect(logs[0].error).toContain("fourth argument");
  expect(aiOf(agent).hints).toBeUndefined();
});

it("checks each view whose contexts need what the callback may not add", async () => {
  const { agent, logs } = loggingAgent();
  agent.defineContexts().addContext("default").addStep("s").setText("x").setFunctions(["extra"]);
  agent.setDynamicConfigCallback(
    (query, _body, _headers, view) => query.full && view.defineTool("extra", "E", {}, () => {}),
  );
  await agent.ready();
  await startCall(agent, "/?full=1");
  expect((await post(agent, "/", {})).status).toBe(500);
  expect(logs.at(-1).error).toContain("extra");
});

it("still delivers the summary, and speaks for a tool, when the callback fails later in the call", async () => {
  const summaries = [];
  const agent = newAgent()
    .defineTool("t", "T", {}, () => "ran")
    .onSummary((summary) => summaries.push(summary));
  agent.setDynamicConfigCallback((_query, body, _headers, view) => view.addHint(body.call.call_id));
  const { ai, call } = await startCall(agent);
  expect((await call("t")).response).toMatch(/failed/);
  await post(agent, ai.post_prompt_url, { call_id: "call-1", post_prompt_data: { parsed: [{ ok: true }] } });
  expect(summaries).toEqual([{ ok: true }]);
});

it("sends a view's tools through a subclass's onFunctionCall", async () => {
  class Counting extends AgentBase {
    #calls = 0;
    override async onFunctionCall(name, args, raw) {
      return (await super.onFunctionCall(name, args, raw)).updateGlobalData({ calls: ++this.#calls });
    }
  }
  const agent = new Counting(OPTIONS).setDynamicConfigCallback((_query, _body, _headers, view) =>
    view.defineTool("t", "T", {}, () => "ran"),
  );
  expect(await (await startCall(agent)).call("t")).toEqual({
    response: "ran",
    action: [{ set_global_data: { calls: 1 } }],
  });
});

it("serialises shared parts exactly as JSON.stringify would", () => {
  const long = ["é’".repeat(200)];
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (shared, fresh) => {
    const value = { shared, none: undefined, both: [fresh, shared, long] };
    return String(fill(templateSharing(value, indexJson([shared, long])), "", "")) === JSON.stringify(value);
  });
  fc.assert(property, { seed: 1 });
});

it("refuses a change to the shared agent after an await, and allows one from elsewhere meanwhile", async () => {
  const agent = newAgent();
  agent.setDynamicConfigCallback(async ({ tenant }) => {
    await sleep(5);
    if (tenant) agent.updateGlobalData({ tenant });
  });
  const replies = Promise.all([post(agent, "/?tenant=a", {}), post(agent, "/", {})]);
  await sleep(1);
  agent.updateGlobalData({ open: true });
  expect((await replies).map(({ status }) => status)).toEqual([500, 200]);
  expect(aiOf(agent).global_data).toEqual({ open: true });
});

it("answers a tool call whose dynamic callback hangs", async () => {
  const agent = newAgent().defineTool("ping", "P", {}, () => "pong");
  agent.setDynamicConfigCallback((_query, body) => body.function && new Promise(() => {}));
  const { call } = await startCall(agent);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const reply = call("ping");
  while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  vi.advanceTimersByTime(10_000);
  expect((await reply).response).toContain("failed");
});

it("says when a summary reaches no handler", async () => {
  const { agent, logs } = loggingAgent();
  const { ai } = await startCall(agent.setPostPrompt("Summarise"));
  await post(agent, ai.post_prompt_url, { call_id: "call-1", post_prompt_data: { raw: "Fine" } });
  expect(logs).toContainEqual(expect.objectContaining({ level: "warn", event: "summary_dropped" }));
});
