import { afterEach, describe, expect, it, vi } from "vitest";
import { FunctionResult } from "../../runtime/index.ts";
import { expectClean, loggingAgent, newAgent, post, startCall, toolCall } from "./calls.ts";

afterEach(() => vi.useRealTimers());

function watchedAgent(options = {}) {
  const heard = [];
  const agent = newAgent(options)
    .addSwaigQueryParams({ plan: "basic", area: "a&b" })
    .defineTool("echo", "Echo", { type: "object", properties: { text: { type: "string" } } }, (args) => {
      heard.push(args);
      return "heard";
    })
    .onSummary((summary) => heard.push(summary))
    .onDebugEvent((event) => heard.push(event));
  return { agent, heard };
}

describe("a tool call", () => {
  it.each([
    ["parsed", { parsed: [{ text: "a" }], raw: "ignored" }, { text: "a" }],
    ["only raw", { parsed: [], raw: '{"text":"b"}' }, { text: "b" }],
    ["empty", { parsed: [], raw: "" }, {}],
    ["absent", undefined, {}],
  ])("unwraps arguments that are %s", async (_title, argument, expected) => {
    const { agent, heard } = watchedAgent();
    await post(agent, (await startCall(agent)).url, { ...toolCall("echo"), argument });
    expect(heard).toEqual([expected]);
  });

  it("tells the model of arguments that are not JSON, and of an unknown tool", async () => {
    const { agent, heard } = watchedAgent();
    const { url, call } = await startCall(agent);
    const garbled = await post(agent, url, { ...toolCall("echo"), argument: { parsed: [], raw: "{text:" } });
    expect((await garbled.json()).response).toContain("must be object");
    expect((await call("constructor")).response).toContain("no such function");
    expect(heard).toEqual([]);
  });

  it("puts a final transfer's flag before its document, and adds no timeout to a recording", async () => {
    const document = { sections: { main: [{ hangup: {} }] } };
    const agent = newAgent()
      .defineTool("connect", "C", {}, () => new FunctionResult("Bye").connect("+15555550100"))
      .defineTool("execute", "E", {}, () => new FunctionResult("Bye").executeSwml(document, true))
      .defineTool("record", "R", {}, () => new FunctionResult("On").recordCall());
    const { call } = await startCall(agent);
    for (const name of ["connect", "execute"]) {
      const [action] = (await call(name)).action;
      expect(Object.entries(action)).toEqual([
        ["transfer", true],
        ["SWML", expectClean(action.SWML)],
      ]);
    }
    expect(JSON.stringify(await call("record"))).not.toMatch(/timeout|max_length/);
  });

  it("still speaks when a result or an error cannot be written as JSON", async () => {
    const circular = {};
    circular.self = circular;
    const { agent } = loggingAgent();
    agent.defineTool("a", "A", {}, () => new FunctionResult("Hi").updateGlobalData({ id: 1n }));
    agent.defineTool("b", "B", {}, () => Promise.reject(circular));
    const { call } = await startCall(agent);
    for (const name of ["a", "b"]) expect((await call(name)).response).toContain("failed");
  });

  it("logs why a handler failed, and does not send it", async () => {
    const { agent, logs } = loggingAgent();
    agent.defineTool("t", "T", {}, () =>
      Promise.reject(new Error("no route to postgres://app:hunter2@db/x")),
    );
    expect(JSON.stringify(await (await startCall(agent)).call("t"))).not.toContain("postgres");
    expect(logs.at(-1)).toMatchObject({
      level: "error",
      tool: "t",
      cause: expect.stringContaining("postgres://***@db/x"),
    });
  });
});

describe("a token", () => {
  const callbacks = (ai, call_id) => [
    [ai.SWAIG.defaults.web_hook_url, toolCall("echo", {}, call_id)],
    [ai.post_prompt_url, { call_id, post_prompt_data: { raw: "Fine" } }],
    [ai.params.debug_webhook_url, { call_info: { call_id }, barge: {} }],
  ];

  async function statuses(agent, ai, callId, alter = (url) => url) {
    const replies = await Promise.all(
      callbacks(ai, callId).map(([url, body]) => post(agent, alter(url), body)),
    );
    return replies.map((reply) => reply.headers.get("x-swaig-failure") ?? reply.status);
  }

  const ACCEPTED = [200, 200, 200];
  const REFUSED = ["refused", 403, 403];

  it.each([
    ["missing", (url) => url.replace(/&__token=.*/, "")],
    ["empty", (url) => url.replace(/__token=.*/, "__token=")],
    [
      "altered",
      (url) => url.replace(/\.([\w-])([\w-]+)$/, (_, first, rest) => `.${first === "A" ? "B" : "A"}${rest}`),
    ],
    ["extended", (url) => url.replace("__token=", "__token=9")],
    ["sent with another query", (url) => url.replace("basic", "gold")],
    ["sent with more query", (url) => `${url}&admin=1`],
    ["another call's", undefined, "call-2"],
    ["sent without a call", undefined, null],
  ])("reaches no handler when it is %s", async (_title, alter, callId = "call-1") => {
    const { agent, heard } = watchedAgent();
    expect(await statuses(agent, (await startCall(agent)).ai, callId, alter)).toEqual(REFUSED);
    expect(heard).toEqual([]);
  });

  it("survives a gateway that reorders the query or adds a slash", async () => {
    const { agent } = watchedAgent();
    const reorder = (url) => url.replace(/\?(.*)/, (_, query) => `/?${query.split("&").reverse().join("&")}`);
    expect(await statuses(agent, (await startCall(agent)).ai, "call-1", reorder)).toEqual(ACCEPTED);
  });

  it.each([
    [undefined, 4],
    [36_000, 10],
  ])("outlasts a call of at most %s s, then expires", async (maxDuration, hours) => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { agent } = watchedAgent({ maxDuration });
    const { ai } = await startCall(agent);
    vi.setSystemTime(Date.now() + (hours + 0.9) * 3600_000);
    expect(await statuses(agent, ai, "call-1")).toEqual(ACCEPTED);
    vi.setSystemTime(Date.now() + 0.2 * 3600_000);
    expect(await statuses(agent, ai, "call-1")).toEqual(REFUSED);
  });

  it("is bound to the route and the secret", async () => {
    const { ai } = await startCall(watchedAgent({ route: "/a" }).agent, "/a");
    const on = (options, alter) => statuses(watchedAgent(options).agent, ai, "call-1", alter);
    expect(await on({ route: "/a" })).toEqual(ACCEPTED);
    expect(await on({ route: "/b" }, (url) => url.replace("/a/", "/b/"))).toEqual(REFUSED);
    expect(await on({ route: "/a", envProvider: { SIGNALWIRE_SWAIG_SECRET: "other" } })).toEqual(REFUSED);
    expect(await on({ route: "/a", signingKey: "other" })).toEqual(REFUSED);
  });

  it("is not needed by a tool that is not secure", async () => {
    const agent = newAgent().defineTool({
      name: "open",
      description: "O",
      secure: false,
      handler: () => "ran",
    });
    expect(await (await post(agent, "/swaig", toolCall("open"))).json()).toEqual({ response: "ran" });
  });
});

describe("reports", () => {
  it.each([
    [{ summary: { a: 1 } }, { a: 1 }],
    [{ post_prompt_data: { parsed: [{ a: 2 }], raw: "x" } }, { a: 2 }],
    [{ post_prompt_data: { parsed: [], raw: '```json\n{"a":3}\n```' } }, { a: 3 }],
    [{ post_prompt_data: { parsed: [], raw: "It went well." } }, "It went well."],
    [{}, null],
  ])("finds the summary in %j", async (fields, expected) => {
    const { agent, heard } = watchedAgent();
    const reply = await post(agent, (await startCall(agent)).ai.post_prompt_url, {
      call_id: "call-1",
      ...fields,
    });
    expect([await reply.json(), heard]).toEqual([{ success: true }, [expected]]);
  });

  it("answers fetch_conversation without taking it for a summary", async () => {
    const { agent, heard } = watchedAgent();
    agent.onFetchConversation(({ conversation_id }) => `About ${conversation_id}`);
    const body = { action: "fetch_conversation", call_id: "call-1", conversation_id: "7" };
    const reply = await post(agent, (await startCall(agent)).ai.post_prompt_url, body);
    expect([await reply.json(), heard]).toEqual([{ conversation_summary: "About 7" }, []]);
  });

  it("labels and logs each debug event of a request", async () => {
    const logs = [];
    const { agent, heard } = watchedAgent({ logLevel: "info", logger: (entry) => logs.push(entry) });
    const body = {
      call_info: { call_id: "call-1" },
      barge: { barge_elapsed_ms: 9 },
      llm_error: { event: "retry" },
    };
    await post(agent, (await startCall(agent)).ai.params.debug_webhook_url, body);
    expect(heard).toEqual([
      { label: "barge", call_id: "call-1", barge_elapsed_ms: 9 },
      { label: "llm_error", call_id: "call-1", event: "retry" },
    ]);
    expect(logs.map(({ label }) => label)).toEqual(["barge", "llm_error"]);
  });
});
