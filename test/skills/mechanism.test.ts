import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { availableSkills, registerSkill, SkillBase, ToolDefinition } from "../../runtime/index.ts";
import { aiOf, newAgent, ORIGIN, post, startCall } from "../agent/calls.ts";

class Lookup extends SkillBase {
  params;
  getName = () => "lookup";
  getDescription = () => "Looks things up";
  override getRequiredEnvVars = () => ["API_KEY"];
  setup(params) {
    this.params = params;
    return params.wait?.() ?? !params.refuse;
  }
  registerTools = () => [
    new ToolDefinition(this.params.tool_name ?? "look", "Look", {}, () => this.params.answer),
  ];
  override getSwaigFunctions = () =>
    this.params.remote ? [{ function: "far", description: "F", web_hook_url: "https://x.example" }] : [];
  override getHints = () => ["lookup"];
  override getGlobalData = () => ({ version: this.getVersion() });
  override getPromptSections = () => [{ title: "Lookup", body: "Use it." }];
}
registerSkill(Lookup);

const withKey = () => newAgent({ envProvider: { API_KEY: "k" } }).promptAddSection("Role", "Clerk");

it("adds all of a skill, and takes all of it away again", () => {
  const agent = withKey();
  const before = aiOf(agent);
  agent.addSkill("lookup", { remote: true }).setGlobalData({ own: 1 });
  expect(aiOf(agent)).toMatchObject({
    prompt: { pom: [{ title: "Role" }, { title: "Lookup" }] },
    hints: ["lookup"],
    global_data: { version: "1.0.0", own: 1 },
    SWAIG: { functions: [{ function: "look" }, { function: "far" }] },
  });
  expect([agent.listSkills(), agent.hasSkill("lookup"), availableSkills().includes("lookup")]).toEqual([
    ["lookup"],
    true,
    true,
  ]);
  expect(aiOf(agent.removeSkill("lookup").setGlobalData({}))).toEqual(before);
  expect(agent.hasSkill("lookup")).toBe(false);
});

it("keeps instances apart", async () => {
  const agent = withKey()
    .addSkill("lookup", { answer: "one" })
    .addSkill(new Lookup(), { answer: "two", tool_name: "look_again" });
  const { call } = await startCall(agent);
  expect([await call("look"), await call("look_again")]).toEqual([{ response: "one" }, { response: "two" }]);
  expect(() => agent.addSkill("lookup", null)).toThrow(/already defined.*tool_name/);
});

it("says why a skill is refused", () => {
  expect(() => newAgent().addSkill("lookup")).toThrow(/API_KEY/);
  expect(() => withKey().addSkill("lookup", { refuse: true })).toThrow(/refused its parameters/);
  expect(() => withKey().addSkill("lokup")).toThrow(/Did you mean "lookup"/);
  expect(() => registerSkill(class extends Lookup {})).toThrow(/already registered/);
});

it("makes requests wait for a set-up, and tries again after one has failed", async () => {
  let reachable = false;
  const wait = () => sleep(5).then(() => reachable || Promise.reject(new Error("no answer")));
  const agent = withKey().addSkill("lookup", { wait, answer: "found" });
  expect(() => agent.renderSwml()).toThrow(/await ready/);
  await expect(agent.ready()).rejects.toThrow(/lookup could not be set up: no answer/);
  expect((await agent.fetch(new Request(`${ORIGIN}/ready`))).status).toBe(503);
  expect((await post(agent, "/", {})).status).toBe(500);
  reachable = true;
  const calls = await Promise.all([startCall(agent), startCall(agent)]);
  expect(await calls[1].call("look")).toEqual({ response: "found" });
});

it("lets a view add a skill, or replace the shared one", async () => {
  const agent = withKey().addSkill("lookup", { answer: "shared" });
  agent.setDynamicConfigCallback(
    ({ id }, _body, _headers, view) => id && view.addSkill("lookup", { answer: id, wait: () => sleep(1) }),
  );
  const { ai, call } = await startCall(agent, "/?id=42");
  expect([ai.prompt.pom.length, await call("look")]).toEqual([2, { response: "42" }]);
  expect(await (await startCall(agent)).call("look")).toEqual({ response: "shared" });
});
