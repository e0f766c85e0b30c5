import { expect, it } from "vitest";
import { z } from "zod";
import { AgentBase, SkillBase, ToolError } from "../../runtime/index.ts";
import { startCall as startTestCall } from "../../runtime/testing/index.ts";
import { loggingAgent, newAgent, OPTIONS, startCall, stepsOf } from "./calls.ts";

it("refuses a skill instance that is already in use", () => {
  class Keeper extends SkillBase {
    getName = () => "keeper";
    getDescription = () => "Keeps its parameters";
    setup() {}
    registerTools = () => [];
  }
  const skill = new Keeper();
  newAgent().addSkill(skill);
  expect(() => newAgent().addSkill(skill)).toThrow("Make a new one");
});

it("refuses a misspelt option, and leaves a subclass's own alone", () => {
  expect(() => new AgentBase({ authPasword: "x" })).toThrow('Did you mean "authPassword"?');
  expect(() => new AgentBase({ record_call: true })).toThrow('Did you mean "recordCall"?');
  expect(() => newAgent().addSkill("math", { precison: 4 })).toThrow('Did you mean "precision"?');
  expect(newAgent({ database: "x" }).getName()).toBe("agent");
});

it("refuses an onSummary that is overridden instead of called", async () => {
  class Desk extends AgentBase {
    onSummary() {}
  }
  await expect(new Desk(OPTIONS).ready()).rejects.toThrow("this.onSummary(handler)");
});

it("names the tool whose schema has no JSON form", () => {
  const parameters = z.object({ day: z.coerce.date() });
  expect(() => newAgent().defineTool("book", "B", parameters, () => "")).toThrow(/Tool book.*Date/);
});

it("hands over a summary that is a list", async () => {
  const summaries = [];
  const agent = newAgent().onSummary((summary) => summaries.push(summary));
  await (await startTestCall(agent)).end([{ item: "tea" }]);
  expect(summaries).toEqual([[{ item: "tea" }]]);
});

it("takes a verb without settings", () => {
  expect(stepsOf(newAgent().addPostAiVerb("hangup")).at(-1)).toEqual({ hangup: {} });
});

it("masks secrets in a thrown error, and logs a ToolError as a warning", async () => {
  const { agent, logs } = loggingAgent();
  agent.defineTool("leak", "L", {}, () =>
    Promise.reject(new Error('Bearer SEKRET1 {"password": "SEKRET2"}')),
  );
  agent.defineTool("refuse", "R", {}, () => Promise.reject(new ToolError("No such order")));
  const { call } = await startCall(agent);
  await call("leak");
  await call("refuse");
  expect(JSON.stringify(logs)).not.toContain("SEKRET");
  expect(logs.at(-1)).toMatchObject({ level: "warn", cause: "No such order" });
});
