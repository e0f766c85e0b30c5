import { describe, expect, it } from "vitest";
import { AgentBase, FunctionResult } from "../../runtime/index.ts";
import { simulateCall } from "../../runtime/testing/index.ts";
import { runCommand, scratchFolder } from "../support/commands.ts";
import { failsWith, say, simulate } from "./script.ts";

function frontDesk() {
  const summaries = [];
  const agent = new AgentBase({ name: "desk", logLevel: "off" });
  agent.setPromptText("Help the caller.");
  agent.setPostPrompt("Summarise.");
  agent.setParams({ static_greeting: "Hello." });
  agent.onSummary((summary) => void summaries.push(summary));
  agent.defineTool(
    "verify",
    "Checks a PIN",
    { type: "object", properties: { pin: { type: "string" } } },
    ({ pin }) =>
      new FunctionResult("Checked.").updateGlobalData({ verified: pin === "1234" }).say("Thank you."),
  );
  agent.defineTool("escalate", "Gets a person", {}, (_args, raw) =>
    raw.global_data.verified ? new FunctionResult("Connecting.").connect("+15555550111") : "Verify first.",
  );
  agent.defineTool("broken", "Throws", {}, () => {
    throw new Error("no");
  });
  agent.addPostAiVerb("play", { url: "say:Goodbye." });
  return { agent, summaries };
}

describe("an agent", () => {
  it("runs from greeting to transfer", async () => {
    const { agent, summaries } = frontDesk();
    const tools = [{ name: "escalate" }, { name: "verify", args: { pin: "1234" } }, { name: "escalate" }];
    const result = await simulateCall(agent, { tools, summary: { topic: "pin" } });
    expect(result.events.map(({ verb }) => verb)).toEqual([
      "answer",
      "ai",
      "tool",
      "tool",
      "tool",
      "connect",
    ]);
    expect(result.tools.map(({ response }) => response)).toEqual([
      "Verify first.",
      "Checked.",
      "Connecting.",
    ]);
    expect(result).toMatchObject({
      heard: ["Hello.", "Thank you."],
      vars: { connect_result: "connected" },
      globalData: { verified: true },
      neverRan: [{ verb: "play" }],
      warnings: [],
    });
    expect(summaries).toEqual([{ topic: "pin" }]);
  });

  it("carries on after a handler fails, as the platform does", async () => {
    const { tools, heard, warnings } = await simulateCall(frontDesk().agent, { tools: [{ name: "broken" }] });
    expect(tools[0].failure).toMatch(/threw/);
    expect(warnings).toHaveLength(1);
    expect(heard).toEqual(["Hello.", "Goodbye."]);
  });

  it("is configured by the query and the caller", async () => {
    const { agent } = frontDesk();
    agent.setDynamicConfigCallback((query, body, _headers, view) => {
      view.setParams({ static_greeting: `${query.brand} ${body.call.from}` });
    });
    expect((await simulateCall(agent, { from: "+1", query: { brand: "Acme" } })).heard[0]).toBe("Acme +1");
  });

  it("refuses a tool that it does not have", async () => {
    const result = await simulateCall(frontDesk().agent, { tools: [{ name: "verfy" }] });
    expect(result).toMatchObject(failsWith("simulator_tool", /Did you mean "verify"/));
  });
});

const tool = (name, output) => ({ function: name, description: name, data_map: { output } });
const ai = (functions, more = {}) => ({ ai: { prompt: { text: "Hi" }, SWAIG: { functions }, ...more } });
const SWML = (...main) => ({ sections: { main } });

describe("a document's tools", () => {
  it.each([
    ["stop leaves the AI", [{ stop: true }], ["after"], "completed"],
    ["hangup ends the call", [{ say: "bye" }, { hangup: true }], ["bye"], "hangup"],
    ["SWML runs, and the AI resumes", [{ SWML: SWML(say("a")) }], ["a", "again", "after"], "completed"],
    ["SWML with transfer does not come back", [{ SWML: SWML(say("a")), transfer: true }], ["a"], "completed"],
    ["transfer goes to a section", [{ transfer: { dest: "other" } }], ["other"], "completed"],
    ["hold takes its time", [{ hold: "5m" }], [], "max_duration"],
  ])("%s", async (_title, action, heard, reason) => {
    const functions = [
      tool("first", { response: "ok", action }),
      tool("second", { response: "ok", action: [{ say: "again" }] }),
    ];
    const sections = {
      main: [{ answer: { max_duration: 200 } }, ai(functions), say("after")],
      other: [say("other")],
    };
    const result = await simulate(sections, { tools: [{ name: "first" }, { name: "second" }] });
    expect(result).toMatchObject({ heard, ended: { reason } });
  });

  it("run no SWML when swaig_allow_swml is false", async () => {
    const step = ai([tool("t", { response: "ok", action: [{ SWML: SWML(say("x")) }] })], {
      params: { swaig_allow_swml: false },
    });
    expect(await simulate([step], { tools: [{ name: "t" }] })).toMatchObject({
      heard: [],
      warnings: { length: 1 },
    });
  });

  it("follow the steps that the model moves through", async () => {
    const steps = [
      { name: "a", text: "A", functions: [] },
      { name: "b", text: "B", functions: ["t"] },
    ];
    const main = [
      ai([tool("t", { response: "ok" })], { prompt: { text: "Hi", contexts: { default: { steps } } } }),
    ];
    expect(await simulate(main, { tools: [{ name: "t" }] })).toMatchObject(
      failsWith("simulator_tool", /allows no tools/),
    );
    expect((await simulate(main, { tools: [{ step: "b" }, { name: "t" }] })).tools).toHaveLength(1);
  });

  it("go to the agent that has them", async () => {
    const main = [ai([tool("a", { response: "1" })]), ai([tool("b", { response: "2" })])];
    const { events } = await simulate(main, { tools: [{ name: "a" }, { name: "b" }] });
    expect(events.map(({ verb }) => verb)).toEqual(["ai", "tool", "ai", "tool"]);
  });

  it("get the scenario's replies, through the command", async () => {
    const parameters = { type: "object", properties: { city: { type: "string", description: "Where" } } };
    const webhooks = [
      {
        url: "https://api.example.com/w?q=${args.city}",
        method: "GET",
        output: { response: "It is ${temp}." },
      },
    ];
    const functions = [
      { function: "weather", description: "w", parameters, data_map: { webhooks } },
      { function: "book", description: "b", web_hook_url: "https://tools.example.com/" },
    ];
    const cwd = scratchFolder({
      "a.json": JSON.stringify(SWML(ai(functions))),
      "s.yaml": `
        tools: [{ name: weather, args: { city: Oslo } }, { name: book }]
        replies:
          - { url: "https://api.example.com/w?q=Oslo", body: { temp: 4 } }
          - { url: "https://tools.example.com", body: { response: Booked. } }`,
    });
    const { stdout, code } = await runCommand("swml", ["run", "a.json", "--scenario", "s.yaml"], { cwd });
    expect(stdout).toMatch(/weather\(city = "Oslo"\) → "It is 4\."\n.*book\(\) → "Booked\."/);
    expect(code).toBe(0);
  });

  it("fail when nothing answers their webhook", async () => {
    const main = [ai([{ function: "t", description: "t", web_hook_url: "https://tools.example.com/" }])];
    expect(await simulate(main, { tools: [{ name: "t" }] })).toMatchObject(
      failsWith("simulator_tool", /no reply/),
    );
  });
});
