import { AgentBase, DataMap, FunctionResult } from "../../../runtime/index.ts";

export const CREDENTIALS = { authUser: "bench", authPassword: "correct-horse-battery" };

export type Size = "1 tool" | "realistic" | "200 tools";

function addTools(agent: AgentBase, count: number): void {
  for (let index = 0; index < count; index++) {
    agent.defineTool({
      name: `tool_${index}`,
      description: `Looks up record ${index} of the caller’s account, and says what state it is in`,
      parameters: {
        type: "object",
        properties: {
          account: { type: "string", description: "The account number, as the caller says it" },
          kind: { type: "string", enum: ["order", "invoice", "ticket"], description: "What to look for" },
          limit: { type: "integer", minimum: 1, description: `How many records of type ${index} to return` },
        },
        required: ["account"],
      },
      fillers: { "en-US": ["One moment", "Let me look"] },
      handler: async ({ account }) => new FunctionResult(`${account} is open`).updateGlobalData({ account }),
    });
  }
}

function addRealism(agent: AgentBase): void {
  const rule =
    "Keep answers short, confirm what you heard, and offer a person whenever the caller asks for one.";
  for (let index = 0; index < 10; index++)
    agent.promptAddSection(`Topic ${index}`, rule.repeat(2), [rule, rule, rule]);
  for (const name of ["default", "billing", "support"]) {
    const context = agent
      .defineContexts()
      .addContext(name)
      .setValidContexts(["default", "billing", "support"]);
    context.addStep("ask").setText(rule).setFunctions(["tool_1", "tool_2"]).setValidSteps(["finish"]);
    context.addStep("finish").setText(rule).setStepCriteria("The caller is content");
  }
  for (const name of ["weather", "traffic"]) {
    agent.registerSwaigFunction(
      new DataMap(name)
        .description(`The ${name} in a city`)
        .parameter("city", "string", "The city", true)
        .webhook("GET", "https://api.example.com/now?q=${args.city}")
        .output(new FunctionResult("It is ${response.summary}"))
        .toSwaigFunction(),
    );
  }
  agent.addSkill("datetime").addSkill("math").addLanguage("English", "en-US", "rime.spore");
  agent
    .setParams({ end_of_speech_timeout: 800 })
    .addHints(["Acme", "invoice"])
    .setPostPrompt("Summarise the call");
}

export function createAgent(size: Size, dynamic = false): AgentBase {
  const agent = new AgentBase({
    name: "bench",
    host: "127.0.0.1",
    port: 0,
    logLevel: "info",
    ...CREDENTIALS,
  });
  addTools(agent, { "1 tool": 1, realistic: 20, "200 tools": 200 }[size]);
  if (size === "1 tool") agent.setPromptText("Help the caller with their account.");
  else addRealism(agent);
  if (!dynamic) return agent;
  return agent.setDynamicConfigCallback(({ tenant = "" }, _body, _headers, view) => {
    view.promptAddSection("Tenant", `You answer for ${tenant}.`).updateGlobalData({ tenant });
    view.addLanguage("Spanish", "es-ES", "rime.luna");
  });
}
