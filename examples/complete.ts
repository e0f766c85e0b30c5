// The API reference's complete example: skills, contexts, DataMaps, tools and a summary in one agent.
// Web search needs GOOGLE_SEARCH_API_KEY and GOOGLE_SEARCH_ENGINE_ID.
import { AgentBase, DataMap, FunctionResult } from "swmlkit";

export const agent = AgentBase.builder().name("helpdesk").route("/agent").port(3000).recordCall(true).build();

agent
  .promptAddSection("Role", "You are Acme's helpdesk.")
  .addLanguage("English", "en-US", "rime.spore", { speechFillers: ["Just a second", "Let me see"] })
  .addHints(["SignalWire", "helpdesk", "router"])
  .setParams({ ai_model: "gpt-4.1-nano", end_of_speech_timeout: 800, temperature: 0.7 })
  .setGlobalData({ company_name: "Acme", support_hours: "nine to five" })
  .addSkill("datetime")
  .addSkill("math");
if (process.env.GOOGLE_SEARCH_API_KEY) agent.addSkill("web_search", { num_results: 3 });

const greeting = agent.defineContexts().addContext("greeting");
greeting
  .addStep("welcome")
  .setText("Greet the caller, and ask what is wrong.")
  .setStepCriteria("The caller has described the problem")
  .setValidSteps(["categorize"]);
greeting
  .addStep("categorize")
  .addSection("Task", "Decide what kind of problem it is.")
  .addBullets("Kinds", ["A fault: change to technical_support", "A bill: transfer the call"])
  .setFunctions(["lookup_customer", "transfer_to_billing"])
  .setValidContexts(["technical_support"]);

const technical = agent.defineContexts().addContext("technical_support");
technical
  .addStep("diagnose")
  .setText("Find the cause of the fault.")
  .setFunctions(["run_diagnostics", "system_control"])
  .setValidSteps(["resolve"]);
technical
  .addStep("resolve")
  .setText("Explain the remedy, or book a visit.")
  .setFunctions(["schedule_technician"]);

agent.registerSwaigFunction(
  new DataMap("lookup_customer")
    .description("Find a customer's account")
    .parameter("customer_id", "string", "The number on the bill", true)
    .webhook("GET", "https://api.example.com/customers/${args.customer_id}", {
      Authorization: "Bearer TOKEN",
    })
    .output(new FunctionResult("The account of ${response.name} is ${response.status}."))
    .errorKeys(["error"]),
);

// The platform has no actions for restarting things, so these note the request for the summary.
agent.registerSwaigFunction(
  new DataMap("system_control")
    .description("Ask for a system to be restarted or checked")
    .parameter("action", "string", "What to do", true, ["restart", "check"])
    .parameter("target", "string", "Which system", true)
    .expression(
      "${args.action}",
      "restart",
      new FunctionResult("A restart is requested.").updateGlobalData({ restart: "${args.target}" }),
    )
    .expression(
      "${args.action}",
      "check",
      new FunctionResult("A check is requested.").updateGlobalData({ check: "${args.target}" }),
    ),
);

agent
  .defineTool("transfer_to_billing", "Hand the call to the billing team", {}, () =>
    new FunctionResult("Say that billing will take over.", true)
      .updateGlobalData({ last_action: "transfer_to_billing" })
      .connect("sip:billing@example.com", false),
  )
  .defineTool(
    "run_diagnostics",
    "Test the caller's line",
    {},
    () => "The line is fine; the router needs a restart.",
  )
  .defineTool(
    "schedule_technician",
    "Book a visit",
    { type: "object", properties: { date: { type: "string", format: "date" } }, required: ["date"] },
    ({ date }) => new FunctionResult(`A visit is booked for ${date}.`).updateGlobalData({ visit: date }),
  )
  .setPostPrompt('Reply with JSON: { "topic": string, "resolved": boolean }')
  .onSummary((summary, { call_id }) => console.error("Call", call_id, "ended:", summary));

await agent.run();
