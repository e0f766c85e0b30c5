import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { DataMap } from "../../runtime/datamap/data-map.ts";
import { AgentBase, AgentServer, createNodeHandler, FunctionResult, Service } from "../../runtime/index.ts";
import { CallError, documentRequest, startCall, swaigRequest } from "../../runtime/testing/index.ts";
import { localApi } from "../datamap/local-api.ts";

const say = (text) => new FunctionResult(text);
const newAgent = (options = {}) =>
  new AgentBase({ logLevel: "off", ...options }).setPromptText("Take orders.");

function shop(options = {}) {
  const agent = newAgent({ route: "/shop", ...options }).setGlobalData({ store: "Main" });
  agent.defineTool("add", "Add an item", { properties: { item: { type: "string" } } }, ({ item }, raw) =>
    say(`Added ${item}`)
      .updateGlobalData({ cart: [...(raw.global_data.cart ?? []), item] })
      .setMetadata({ adds: (raw.meta_data.adds ?? 0) + 1 })
      .toggleFunctions([{ function: "pay", active: true }]),
  );
  agent.defineTool({
    name: "pay",
    description: "Pay",
    parameters: {},
    active: false,
    handler: () => say("Paid").removeGlobalData("cart").removeMetadata("adds").hangup(),
  });
  agent.defineTool("broken", "Fails", {}, () => {
    throw new Error("boom");
  });
  return agent;
}

async function serve(agent) {
  const server = createServer(createNodeHandler(agent));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

describe("state from one tool to the next", () => {
  it("carries global data, metadata and toggles, and ends with a summary", async () => {
    const onSummary = vi.fn();
    const call = await startCall(shop().onSummary(onSummary), { call: { from: "+15555550111" } });
    expect(call.activeTools).toEqual(["add", "broken"]);

    call.say("Tea, please");
    (await call.invoke("add", { item: "tea" })).expectResponse("Added tea").expectAction("set_global_data");
    await call.invoke("add", { item: "jam" });
    expect(call.globalData).toEqual({ store: "Main", cart: ["tea", "jam"] });
    expect(call.metadata("pay")).toEqual({ adds: 2 });

    await call.invoke("pay");
    expect([call.globalData, call.metadata("add"), call.ended]).toEqual([{ store: "Main" }, {}, "hangup"]);
    await expect(call.invoke("add")).rejects.toThrow("the conversation has ended (hangup)");

    const report = await call.end({ total: 2 });
    expect(onSummary.mock.calls).toEqual([[{ total: 2 }, report]]);
    expect(report).toMatchObject({ call_id: call.id, caller_id_number: "+15555550111" });
    expect(report.swaig_log.map((entry) => entry.command_name)).toEqual(["add", "add", "pay"]);
    expect(report.call_log[1]).toEqual({ role: "user", content: "Tea, please" });
    await expect(call.end()).rejects.toThrow("already been ended");
  });

  it("keeps two calls on one agent apart", async () => {
    const agent = shop();
    const [first, second] = await Promise.all([startCall(agent), startCall(agent)]);
    await first.invoke("add", { item: "tea" });
    expect([second.globalData, second.activeTools]).toEqual([{ store: "Main" }, ["add", "broken"]]);
  });

  it("follows steps and contexts, and the tools that they allow", async () => {
    const agent = newAgent();
    agent.defineTool("verify", "Verify", {}, () => say("ok").swmlChangeStep("next"));
    agent.defineTool("escalate", "Escalate", {}, () => say("ok").swmlChangeContext("manager"));
    agent.defineTool("lost", "Lost", {}, () => say("ok").swmlChangeStep("nowhere"));
    const main = agent.defineContexts().addContext("default");
    main.addStep("ask").setText("Ask.").setFunctions(["verify"]);
    main.addStep("help").setText("Help.").setFunctions(["escalate", "lost"]);
    agent.defineContexts().addContext("manager").addStep("listen").setText("Listen.");

    const call = await startCall(agent);
    await expect(call.invoke("escalate")).rejects.toThrow('the step "ask" allows only verify');
    await call.invoke("verify");
    expect((await call.invoke("lost")).warnings).toEqual([expect.stringContaining("Choose from: ask, help")]);
    await call.expectStep("help").invoke("escalate");
    expect([call.context, call.step, call.activeTools]).toEqual(["manager", "listen", ["escalate", "lost"]]);
    expect(call.goToContext("default").goToStep("help").step).toBe("help");
    expect(() => call.goToStep("hlep")).toThrow('There is no step "hlep"');
  });

  it("scopes metadata and toggles by meta_data_token, and obeys swaig_set_global_data", async () => {
    const agent = shop().setParams({ swaig_set_global_data: false });
    agent.defineTool({
      name: "apart",
      description: "Has its own token",
      parameters: {},
      meta_data_token: "own",
      meta_data: { start: 1 },
      handler: () => say("ok").toggleFunctions([{ function: "add", active: false }]),
    });
    const call = await startCall(agent);
    expect((await call.invoke("apart")).warnings[0]).toContain("Not toggled: add");
    expect((await call.invoke("add", { item: "tea" })).warnings[0]).toContain("swaig_set_global_data");
    expect([call.metadata("apart"), call.globalData]).toEqual([{ start: 1 }, { store: "Main" }]);
  });

  it("calls the lifecycle hooks", async () => {
    const agent = newAgent();
    agent.defineTool("startup_hook", "Start", {}, () => say("ok").updateGlobalData({ started: true }));
    agent.defineTool("hangup_hook", "End", {}, () => say("ok").updateGlobalData({ finished: true }));
    const call = await startCall(agent);
    expect(call.globalData).toEqual({ started: true });
    await expect(call.end("A summary")).rejects.toThrow("no post_prompt_url");
    expect((await call.end()).global_data).toEqual({ started: true, finished: true });
  });
});

describe("explanations", () => {
  it("name the near miss, the tool's state and the cause of a failure", async () => {
    const call = await startCall(shop());
    await expect(call.invoke("ad")).rejects.toThrow('Did you mean "add"? Choose from: add, pay, broken.');
    await expect(call.invoke("pay")).rejects.toThrow("it is toggled off");
    await expect(call.invoke("broken")).rejects.toThrow("Its handler threw");
    await expect(call.invoke("add", { item: [] })).rejects.toThrow(
      /refused the arguments.*not valid: \W*item/s,
    );
    expect((await call.attempt("broken")).failure).toContain("threw");
  });

  it("end a failed assertion with the call so far", async () => {
    const call = await startCall(shop());
    const result = await call.say("Tea").invoke("add", { item: "tea" });
    const soFar = /The call so far:\n {2}caller: Tea\n {2}add\({ item: 'tea' }\) -> 'Added tea'/;
    for (const check of [
      () => result.expectResponse(/coffee/),
      () => result.expectAction("hangup"),
      () => result.expectAction("set_global_data", { cart: ["jam"] }),
      () => call.expectGlobalData({ store: "Other" }),
      () => call.expectStep("pay"),
    ]) {
      expect(check).toThrow(soFar);
      expect(check).toThrow(CallError);
    }
    result.expectAction("set_global_data", { cart: [/^t/] });
  });

  it.each([
    [AgentBase, "an instance, not its class"],
    [new AgentServer(), "server.getAgent"],
    ["flow.yaml", "must be a URL"],
  ])("say what a target can be", async (target, message) => {
    await expect(startCall(target)).rejects.toThrow(message);
  });
});

describe("DataMaps", () => {
  const weather = (base) =>
    new DataMap("weather")
      .description("Weather")
      .parameter("city", "string", "City", true)
      .webhook("GET", `${base}/now?q=\${args.city}`)
      .output(say("${args.city}: ${response.temp}").updateGlobalData({ temp: "${response.temp}" }))
      .fallbackOutput(say("No forecast"))
      .toSwaigFunction();
  const documentWith = (...functions) => ({
    sections: { main: [{ ai: { prompt: { text: "Hi" }, SWAIG: { functions } } }] },
  });

  it("take stubbed replies, in a plain document", async () => {
    const stubs = { "https://api.example.com": { temp: 20 } };
    const call = await startCall(documentWith(weather("https://api.example.com")), { stubs });
    expect((await call.invoke("weather", { city: "Oslo" })).response).toBe("Oslo: 20");
    expect(call.globalData).toEqual({ temp: "20" });

    call.stub("https://api.example.com/now", (request) => ({
      temp: new URL(request.url).searchParams.get("q"),
    }));
    expect((await call.invoke("weather", { city: "Rio" })).response).toBe("Rio: Rio");

    call.stub("https://api.example.com/now", Response.json({}, { status: 503 }));
    for (const _twice of [1, 2]) {
      expect(await call.invoke("weather", { city: "Rio" })).toMatchObject({
        response: "No forecast",
        recovered: true,
      });
    }
  });

  it("reach the network only when given a fetch", async () => {
    const api = await localApi(() => ({ json: { temp: 5 } }));
    const agent = newAgent().registerSwaigFunction(weather(api.url));
    await expect((await startCall(agent)).invoke("weather", { city: "Oslo" })).rejects.toThrow(
      "no stub matches",
    );
    expect(api.requests).toEqual([]);
    const live = await startCall(agent, { fetch });
    expect((await live.invoke("weather", { city: "Oslo" })).response).toBe("Oslo: 5");
  });
});

describe("targets", () => {
  const credentials = { authUser: "u", authPassword: "p@ss/w#rd%", signingKey: "key" };
  const proxy = { envProvider: { SWML_PROXY_URL_BASE: "https://live.example.com/base" } };

  it.each([
    ["an awkward password and a signing key", () => shop(credentials)],
    ["a proxy address", () => shop({ ...credentials, ...proxy })],
    ["a webhook URL of its own", () => shop().setWebHookUrl("https://live.example.com/hook")],
  ])("an agent with %s is called in this process", async (_name, make) => {
    const call = await startCall(make(), { query: { note: "a b&c" } });
    expect((await call.invoke("add", { item: "tea" })).response).toBe("Added tea");
  });

  it("a tool that dynamic configuration adds can be called", async () => {
    const agent = newAgent().setDynamicConfigCallback((query, _body, headers, view) => {
      view.defineTool("whose", "Tenant", {}, () => say(`${query.tenant} ${headers.authorization}`));
    });
    const call = await startCall(agent, {
      query: { tenant: "acme" },
      headers: { Authorization: "Bearer t" },
    });
    expect((await call.invoke("whose")).response).toBe("acme Bearer t");
  });

  it("a running agent is called where it runs, not at its public address", async () => {
    const host = await serve(shop({ authUser: "u", authPassword: "p@ss", ...proxy }));
    const call = await startCall(`http://u:p%40ss@${host}/shop`);
    expect((await call.invoke("add", { item: "tea" })).response).toBe("Added tea");
    await expect(startCall(`http://u:wrong@${host}/shop`)).rejects.toThrow(/status 401(?!.*wrong)/);
  });

  it("a service's tools are found without a document, and through includes", async () => {
    const service = new Service({ logLevel: "off", authUser: "u", authPassword: "p" });
    service.defineTool("ping", "Ping", {}, () => say("pong"));
    expect((await (await startCall(service)).invoke("ping")).response).toBe("pong");

    const includes = [{ url: "https://u:p@tools.example.com/", functions: ["ping", "absent"] }];
    const document = { sections: { main: [{ ai: { SWAIG: { includes } } }] } };
    const call = await startCall(document, { fetch: service.fetch });
    expect((await call.invoke("ping")).response).toBe("pong");
    await expect(call.invoke("absent")).rejects.toThrow("does not define it");
  });
});

it("builds payloads in the platform's shapes", () => {
  expect(documentRequest({ call: { type: "sip", to: "sip:sales@pbx.example.com" } })).toMatchObject({
    call: { call_state: "created", sip_data: { sip_to_user: "sales", sip_to_host: "pbx.example.com" } },
    params: {},
  });
  expect(swaigRequest("add", { n: 1 }, { call_id: "c" })).toMatchObject({
    argument: { parsed: [{ n: 1 }], raw: '{"n":1}' },
    call_id: "c",
    content_type: "text/swaig",
  });
});
