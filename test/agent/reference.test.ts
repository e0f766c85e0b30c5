import { describe, expect, it } from "vitest";
import { AgentBase, ConfigurationError, FunctionResult, ToolDefinition } from "../../runtime/index.ts";
import { aiOf, newAgent, ORIGIN, stepsOf } from "./calls.ts";

const CITY = { type: "object", properties: { city: { type: "string" } }, required: ["city"] } as const;

describe("construction", () => {
  it("takes every option through the builder", () => {
    const agent = AgentBase.builder()
      .name("desk")
      .route("desk/")
      .host("127.0.0.1")
      .port(3100)
      .authUser("admin")
      .authPassword("pw")
      .autoAnswer(true)
      .maxDuration(3600)
      .recordCall(true)
      .recordFormat("wav")
      .recordStereo(false)
      .signingKey("key")
      .trustProxyForSignature(true)
      .envProvider(() => null)
      .build();
    expect([agent.getName(), agent.getRoute(), agent.getHost(), agent.getPort()]).toEqual([
      "desk",
      "/desk",
      "127.0.0.1",
      3100,
    ]);
    expect([agent.getAuthUser(), agent.getAuthPassword(), agent.getSigningKey()]).toEqual([
      "admin",
      "pw",
      "key",
    ]);
    expect(stepsOf(agent).slice(0, 2)).toEqual([
      { answer: { max_duration: 3600 } },
      { record_call: { format: "wav", stereo: false } },
    ]);
  });

  it("builds a subclass", () => {
    class Desk extends AgentBase {}
    expect(Desk.builder().build()).toBeInstanceOf(Desk);
  });

  it("sends nothing that was not asked for", () => {
    expect(stepsOf(newAgent().setPromptText("Hi"))).toEqual([
      { answer: {} },
      { ai: { prompt: { text: "Hi" } } },
    ]);
    expect(stepsOf(newAgent({ autoAnswer: false }))).toHaveLength(1);
    expect(stepsOf(newAgent({ recordCall: true }))[1]).toEqual({
      record_call: { format: "mp4", stereo: true },
    });
  });

  it("reads the environment", () => {
    const envProvider = {
      SWML_BASIC_AUTH_USER: "u",
      SWML_BASIC_AUTH_PASSWORD: "p",
      PORT: "8080",
      SWML_PROXY_URL_BASE: "https://x.example/v/",
    };
    const agent = new AgentBase({ envProvider, port: 3000, route: "/a" }).onSummary(() => {});
    expect(agent.getPort()).toBe(8080);
    expect(agent.renderSwmlJson()).toContain('"https://u:p@x.example/v/a/post_prompt?__token=');
  });

  it("makes up a strong password when it is given none", () => {
    const [first, second] = [1, 2].map(() =>
      new AgentBase({ envProvider: { SWML_BASIC_AUTH_PASSWORD: "" } }).getAuthPassword(),
    );
    expect(first).toMatch(/^[\w-]{32}$/);
    expect(first).not.toBe(second);
  });

  it.each([
    [{ route: "/a b" }, /route/],
    [{ authUser: "a:b" }, /colon/],
    [{ recordCall: true, recordFormat: "ogg" }, /mp4/],
    [{ maxDuration: "long" }, /max_duration/],
    [{ envProvider: { SWML_PROXY_URL_BASE: "agent.example.com" } }, /SWML_PROXY_URL_BASE must be an http/],
  ])("refuses %j", (options, message) => expect(() => newAgent(options)).toThrow(message));
});

describe("the ai verb", () => {
  it.each([
    ["a text prompt", (a) => a.setPromptText("Help."), { prompt: { text: "Help." } }],
    [
      "merged LLM parameters",
      (a) =>
        a
          .setPromptText("x")
          .setPromptLlmParams({ temperature: 1, top_p: 0.9 })
          .setPromptLlmParams({ temperature: 0.3, presence_penalty: 0.1 }),
      { prompt: { text: "x", temperature: 0.3, top_p: 0.9, presence_penalty: 0.1 } },
    ],
    [
      "a post-prompt",
      (a) => a.setPostPrompt("Sum up.").setPostPromptLlmParams({ temperature: 0.2, top_p: 0.9 }),
      { post_prompt: { text: "Sum up.", temperature: 0.2, top_p: 0.9 } },
    ],
    [
      "sections",
      (a) =>
        a
          .promptAddSection("Role", "A clerk.")
          .promptAddSection("Rules", "", ["Be brief"])
          .promptAddToSection("Rules", ["Listen"])
          .promptAddSubsection("Rules", "Anger", "Escalate.")
          .promptAddToSection("Process", ["Close"]),
      {
        prompt: {
          pom: [
            { title: "Role", body: "A clerk." },
            {
              title: "Rules",
              bullets: ["Be brief", "Listen"],
              subsections: [{ title: "Anger", body: "Escalate." }],
            },
            { title: "Process", bullets: ["Close"] },
          ],
        },
      },
    ],
    [
      "text beside sections",
      (a) => a.setPromptText("Hi.").promptAddSection("Role", "Clerk"),
      { prompt: { text: expect.stringMatching(/^Hi\.\n\n## Role\n+Clerk/) } },
    ],
    [
      "languages",
      (a) =>
        a.addLanguage("English", "en-US", "rime.spore:arcana").addLanguage("Spanish", "es-ES", "luna", {
          speechFillers: ["Eh"],
          functionFillers: ["Voy"],
          engine: "rime",
          model: "mist",
        }),
      {
        languages: [
          { name: "English", code: "en-US", voice: "rime.spore:arcana" },
          {
            name: "Spanish",
            code: "es-ES",
            voice: "rime.luna",
            speech_fillers: ["Eh"],
            function_fillers: ["Voy"],
            model: "mist",
          },
        ],
      },
    ],
    [
      "replaced languages",
      (a) => a.addLanguage("A", "a", "v").setLanguages([{ name: "B", code: "b", voice: "v" }]),
      { languages: [{ name: "B", code: "b", voice: "v" }] },
    ],
    [
      "hints",
      (a) => a.addHint("SWML").addHints(["SIP"]).addPatternHint("phone", "(\\d{3})", "($1)"),
      { hints: ["SWML", "SIP", { hint: "phone", pattern: "(\\d{3})", replace: "($1)", ignore_case: false }] },
    ],
    [
      "ignore_case: false",
      (a) =>
        a.setPronunciations([{ replace: "SQL", with: "sequel" }]).addPronunciation("API", "A P I", false),
      {
        pronounce: [
          { replace: "SQL", with: "sequel" },
          { replace: "API", with: "A P I", ignore_case: false },
        ],
      },
    ],
    [
      "params, with the model's own in the prompt",
      (a) =>
        a
          .setPromptText("x")
          .setParam("ai_model", "gpt-4.1-nano")
          .setParams({ attention_timeout: 15000, background_file_volume: -20, temperature: 0.7 }),
      {
        prompt: { text: "x", temperature: 0.7 },
        params: { ai_model: "gpt-4.1-nano", attention_timeout: 15000, background_file_volume: -20 },
      },
    ],
    [
      "global data",
      (a) => a.setGlobalData({ old: 1 }).setGlobalData({ a: 1, b: 1 }).updateGlobalData({ b: 2 }),
      { global_data: { a: 1, b: 2 } },
    ],
    [
      "native functions",
      (a) => a.setNativeFunctions(["check_time"]),
      { SWAIG: { native_functions: ["check_time"] } },
    ],
    [
      "internal fillers",
      (a) =>
        a
          .setInternalFillersMap({ next_step: { es: ["Vamos"] } })
          .addInternalFiller("next_step", "en-US", ["Next"]),
      { SWAIG: { internal_fillers: { next_step: { es: ["Vamos"], "en-US": ["Next"] } } } },
    ],
    [
      "includes",
      (a) =>
        a
          .setFunctionIncludes([{ url: "https://a.example/swaig", functions: ["a"] }])
          .addFunctionInclude("https://b.example/swaig", { functions: ["b"], meta_data: { v: "1" } }),
      {
        SWAIG: {
          includes: [
            { url: "https://a.example/swaig", functions: ["a"] },
            { url: "https://b.example/swaig", functions: ["b"], meta_data: { v: "1" } },
          ],
        },
      },
    ],
    [
      "MCP servers",
      (a) => a.addMcpServer("https://m.example/mcp", { resources: true }),
      { SWAIG: { mcp_servers: [{ url: "https://m.example/mcp", resources: true }] } },
    ],
    [
      "URLs elsewhere",
      (a) =>
        a
          .setWebHookUrl("https://x.example/hook")
          .setPostPromptUrl("https://x.example/end?a=1")
          .addSwaigQueryParams({ id: "4 2" }),
      {
        SWAIG: { defaults: { web_hook_url: "https://x.example/hook?id=4%202" } },
        post_prompt_url: "https://x.example/end?a=1&id=4%202",
      },
    ],
    [
      "a token on a URL that may lead back",
      (a) =>
        a
          .setPostPromptUrl("https://x.example/end")
          .onSummary(() => {})
          .addSwaigQueryParams({ id: "1" })
          .clearSwaigQueryParams(),
      { post_prompt_url: expect.stringMatching(/^https:\/\/x\.example\/end\?__token=/) },
    ],
    [
      "debug events",
      (a) => a.enableDebugEvents(),
      {
        params: {
          debug_webhook_level: 1,
          debug_webhook_url: expect.stringMatching(
            /^https:\/\/user:secret@agent\.example\.com\/debug_events\?__token=/,
          ),
        },
      },
    ],
  ])("renders %s", (_title, configure, expected) => {
    expect(aiOf(configure(newAgent()))).toEqual(expect.objectContaining(expected));
  });

  it("renders tools in every form, with all their fields and never `secure`", () => {
    const fillers = { "en-US": ["Checking"] };
    const definition = new ToolDefinition("b", "B", CITY, () => new FunctionResult("ok"))
      .setSecure(true)
      .setExtraFields({ fillers });
    const agent = newAgent()
      .defineTool("startup_hook", "A", { type: "object", properties: {} }, () => {})
      .defineTool(definition)
      .defineTool({
        name: "c",
        description: "C",
        skip_fillers: true,
        active: false,
        secure: false,
        handler: () => {},
      })
      .registerSwaigFunction({ function: "d", description: "D", web_hook_url: "https://x.example/d" });
    const none = { type: "object", properties: {} };
    expect(aiOf(agent).SWAIG.functions).toEqual([
      { function: "startup_hook", description: "A", parameters: none },
      { function: "b", description: "B", parameters: CITY, fillers },
      { function: "c", description: "C", parameters: none, skip_fillers: true, active: false },
      { function: "d", description: "D", web_hook_url: "https://x.example/d" },
    ]);
  });

  it("renders contexts, also ones changed after the first render", () => {
    const agent = newAgent();
    const step = agent.defineContexts().addContext("default").addStep("ask").setText("Ask.");
    aiOf(agent);
    step.setStepCriteria("Answered");
    expect(aiOf(agent).prompt.contexts).toEqual({
      default: { steps: [{ name: "ask", text: "Ask.", step_criteria: "Answered" }] },
    });
  });

  it("keeps its own copy of what it is given", () => {
    const data = { list: [1] };
    const agent = newAgent().setGlobalData(data);
    data.list.push(2);
    expect(aiOf(agent).global_data).toEqual({ list: [1] });
  });
});

describe("the call flow", () => {
  it("puts each verb in its place, in the form that works", () => {
    const agent = newAgent({ recordCall: true })
      .addPostAiVerb("request", { url: "https://x.example/done", method: "POST" })
      .addPostAiVerb("transfer", { to: "+15555550100" })
      .addPostAiVerb("hangup", {})
      .addPostAnswerVerb("play", { url: "say:Welcome" })
      .sleep({ duration: 1000 })
      .addAnswerVerb("answer", { max_duration: 1800 })
      .addPreAnswerVerb("send_sms", { to: "+15555550101", from: "+15555550102", body: "Incoming" })
      .addPreAnswerVerb("play", { url: "ring:us" });
    expect(stepsOf(agent)).toEqual([
      { send_sms: { to_number: "+15555550101", from_number: "+15555550102", body: "Incoming" } },
      { play: { url: "ring:us", auto_answer: false } },
      { answer: { max_duration: 1800 } },
      { record_call: expect.anything() },
      { play: { url: "say:Welcome" } },
      { sleep: { duration: 1000 } },
      { ai: expect.anything() },
      { request: { url: "https://x.example/done", method: "POST" } },
      { connect: { to: "+15555550100" } },
      { hangup: {} },
    ]);
    expect(stepsOf(agent.clearPreAnswerVerbs().clearPostAnswerVerbs().clearPostAiVerbs())).toHaveLength(3);
  });

  it("passes an unchecked verb through, and still starts", async () => {
    const agent = newAgent().addUncheckedVerb("teleport", { to: "Mars" }, "postAi");
    await agent.ready();
    expect(agent.renderSwml(ORIGIN).sections.main.at(-1)).toEqual({ teleport: { to: "Mars" } });
  });
});

describe("a mistake", () => {
  it.each([
    [
      "barge_confidence",
      (a) => a.setPromptLlmParams({ barge_confidence: 0.7 }),
      /Use confidence, or .*barge_min_words/,
    ],
    ["a temperature of 2", (a) => a.setParams({ temperature: 2 }), /temperature.*1\.5/],
    [
      "a native transfer",
      (a) => a.setNativeFunctions(["transfer", "hangup", "send_sms"]),
      /no native "transfer".*connect/,
    ],
    ["a misspelt native function", (a) => a.setNativeFunctions(["check_tiem"]), /check_time/],
    ["the say verb", (a) => a.addPostAnswerVerb("say", { text: "Hi" }), /play.*say:/],
    ["the if verb", (a) => a.addPreAnswerVerb("if", {}), /cond/],
    ["system.timestamp", (a) => a.addPreAnswerVerb("set", { at: "${system.timestamp}" }), /dynamic callback/],
    ["a misspelt field", (a) => a.prompt({ play: "say:Hi", max_digit: 1 }), /max_digits/],
    [
      "a misspelt tool field",
      (a) => a.defineTool({ name: "t", description: "T", skip_filers: true, handler() {} }),
      /skip_fillers/,
    ],
    ["positional fillers", (a) => a.addLanguage("English", "en-US", "v", ["Hm"]), /speechFillers/],
    ["a missing prompt", (a) => a.setPromptText(undefined), /setPromptText/],
    [
      "a tool defined twice",
      (a) => a.defineTool("t", "T", {}, () => {}).defineTool("t", "T", {}, () => {}),
      /already defined/,
    ],
    ["a tool name with a space", (a) => a.defineTool("get it", "T", {}, () => {}), /letters, digits/],
    ["a second ai verb", (a) => a.ai({ prompt: { text: "x" } }), /use a Service/],
    ["a webhook without a scheme", (a) => a.setWebHookUrl("x.example/hook"), /https/],
  ])("is refused where it is made: %s", (_title, configure, message) => {
    expect(() => configure(newAgent())).toThrow(message);
  });

  it.each([
    ["a missing label", (a) => a.addPostAiVerb("goto", { label: "again" }), /again/],
    [
      "a missing tool",
      (a) =>
        a.defineContexts().addContext("menu").addStep("s").setText("x").setFunctions(["transfer_to_sales"]),
      /transfer_to_sales/,
    ],
    [
      "a missing step",
      (a) => a.defineContexts().addContext("menu").addStep("s").setText("x").setValidSteps(["later"]),
      /later/,
    ],
  ])("between parts is refused at start: %s", async (_title, configure, message) => {
    const agent = newAgent({ host: "127.0.0.1", port: 0 });
    configure(agent);
    await expect(agent.serve()).rejects.toThrow(message);
    expect(agent.getApp().listening).toBe(false);
    expect(() => agent.checkDeployable()).toThrow(ConfigurationError);
  });

  it("that is only likely is logged at start", async () => {
    const logs = [];
    await newAgent({ logLevel: "warn", logger: (entry) => logs.push(entry) })
      .setParam("end_of_speach_timeout", 500)
      .ready();
    expect(logs).toMatchObject([
      { event: "diagnostic", message: expect.stringContaining("end_of_speech_timeout") },
    ]);
  });
});
