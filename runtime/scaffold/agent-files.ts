import type { Files, ProjectOptions } from "./project.ts";

const FULL_AGENT = `
agent.addSkill("datetime");

agent.setPostPrompt("Summarise the call in two sentences.");
agent.onSummary((summary) => console.log("Summary:", summary));

agent.enableDebugEvents();
agent.onDebugEvent((event) => console.log("Debug event:", event));
`;

function agentSource({ name, type }: ProjectOptions): string {
  return `import { AgentBase, FunctionResult } from "swmlkit";

const FACTS = {
  hours: "We are open from nine to five, Monday to Friday.",
  location: "We are at 1 Example Street.",
};

export const agent = new AgentBase({ name: "${name}", route: "/swml" });

agent.promptAddSection("Role", "You answer the phone for a small business.", [
  "Keep each answer to a sentence or two.",
  "Use get_info for facts about the business. Never guess them.",
]);

agent.defineTool({
  name: "get_info",
  description: "Looks up a fact about the business",
  parameters: {
    type: "object",
    properties: { topic: { type: "string", enum: ["hours", "location"] } },
    required: ["topic"],
  },
  handler: ({ topic }) => new FunctionResult(FACTS[topic]),
});
${type === "full" ? FULL_AGENT : ""}`;
}

const AGENT_TEST = `import { test } from "node:test";
import { startCall } from "swmlkit/testing";
import { agent } from "../src/agent.js";

test("tells a caller the opening hours", async () => {
  const call = await startCall(agent);
  const result = await call.invoke("get_info", { topic: "hours" });
  result.expectResponse("nine to five");
});
`;

export function agentFiles(options: ProjectOptions): Files {
  return {
    "src/agent.ts": agentSource(options),
    "src/server.ts": 'import { agent } from "./agent.js";\n\nawait agent.run();\n',
    "test/agent.test.ts": AGENT_TEST,
  };
}
