import { expect, it } from "vitest";
import { AgentServer, Service } from "../../runtime/index.ts";
import { kindOf, observeInstances } from "../../runtime/serve/discovery.ts";
import { basic, expectClean, newAgent, OPTIONS, post, startCall, toolCall } from "./calls.ts";

it("serves the verbs and sections that it was given", async () => {
  const service = new Service(OPTIONS)
    .answer()
    .execute({ dest: "bye" })
    .section("bye", (bye) => bye.hangup());
  const sections = { main: [{ answer: {} }, { execute: { dest: "bye" } }], bye: [{ hangup: {} }] };
  expect(expectClean(await (await post(service, "/", {})).json())).toEqual({ version: "1.0.0", sections });
});

it("serves a messaging document, and refuses an invalid one", async () => {
  const document = { sections: { main: [{ reply: { body: "Thanks" } }] } };
  expect(await (await post(new Service(OPTIONS).setDocument(document), "/", {})).json()).toEqual(document);
  expect(() => new Service(OPTIONS).setDocument({ sections: { main: [{ anser: {} }] } })).toThrow(/answer/);
});

it("does not start with nothing to serve, or with a jump to nowhere", async () => {
  await expect(new Service(OPTIONS).ready()).rejects.toThrow(/main/);
  await expect(new Service(OPTIONS).execute({ dest: "lost" }).ready()).rejects.toThrow(/lost/);
});

it("gives a handwritten verb the URL of its tools", async () => {
  const service = new Service(OPTIONS).defineTool("t", "T", {}, () => "ran");
  const functions = service.getTools().map(({ swaig }) => swaig);
  service.ai({
    prompt: { text: "Hi" },
    SWAIG: { defaults: { web_hook_url: service.getSwaigUrl() }, functions },
  });
  expect(await (await startCall(service)).call("t")).toEqual({ response: "ran" });
});

it("hosts tools for a document that includes them, with a token for each", async () => {
  const service = new Service(OPTIONS)
    .defineTool("a", "A", {}, () => "ran")
    .defineTool("b", "B", {}, () => "ran");
  await service.ready();
  const signatures = await (
    await post(service, "/swaig", { action: "get_signature", functions: ["a"] })
  ).json();
  expect(signatures).toMatchObject([{ function: "a", description: "A" }]);
  const [{ web_hook_url }] = signatures;
  expect(await (await post(service, web_hook_url, toolCall("a"))).json()).toEqual({ response: "ran" });
  expect((await post(service, web_hook_url, toolCall("b", {}, "a"))).headers.get("x-swaig-failure")).toBe(
    "refused",
  );
  expect((await post(service, "/", {})).status).toBe(404);
});

it("mounts a handler behind its credentials", async () => {
  const agent = newAgent({ route: "/a" }).mount(
    "/extra",
    async (request) => new Response(await request.text(), { status: 201 }),
  );
  const reply = await post(agent, "/a/extra", "not JSON");
  expect([reply.status, await reply.text()]).toEqual([201, "not JSON"]);
  expect((await post(agent, "/a/extra", "", { authorization: basic("user", "wrong") })).status).toBe(401);
  expect(() => agent.mount("/swaig", () => new Response())).toThrow(/already served/);
});

it("shows itself to an observer, and then opens no port", async () => {
  const seen = [];
  const release = observeInstances((instance) => seen.push(instance));
  await Promise.all([newAgent().run(), new Service(OPTIONS).serve(), new AgentServer().run()]);
  release();
  expect(seen.map(kindOf)).toEqual(["agent", "service", "server"]);
  expect(seen.some((instance) => instance.getApp().listening)).toBe(false);
});
