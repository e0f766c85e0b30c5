import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";

const USAGE = `
import { AgentBase, ToolDefinition } from "swmlkit";
import { z } from "zod";
type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
class Desk extends AgentBase { own(): this { return this; } }
const agent = Desk.builder().name("a").recordFormat("wav").build().own();
interface Cart { items: string[] }
declare const cart: Cart;
agent.setGlobalData(cart).addPostAiVerb("hangup");
// @ts-expect-error
agent.addPostAiVerb("connect");

agent.defineTool("a", "A", {
  type: "object",
  properties: {
    city: { type: "string" },
    days: { type: "integer", default: 3 },
    units: { type: "string", enum: ["c", "f"] },
    note: { type: ["string", "null"] },
    stops: { type: "array", items: { type: "object", properties: { at: { type: "number" } }, required: ["at"] } },
  },
  required: ["city"],
}, (args, raw, { signal }) => {
  true satisfies Equal<typeof args, { city: string; days: number; units?: "c" | "f"; note?: string | null; stops?: { at: number }[] }>;
  return raw.call_id + signal.aborted;
});
agent.defineTool({ name: "b", description: "B", parameters: z.object({ n: z.string().transform(Number) }), handler: (args) => {
  true satisfies Equal<typeof args, { n: number }>;
} });
agent.defineTool(new ToolDefinition("c", "C", z.object({ n: z.number() }), async ({ n }) => ({ response: n.toFixed(), action: [{ hangup: true }] })));
agent.addSkill("math", { precision: 4 }).addSkill("datetime", null).addSkill("mine", { any: 1 });
agent.addPreAnswerVerb("send_sms", { to: "+1", from: "+2", body: "Hi" }).addPostAiVerb("transfer", { to: "+1" });
agent.setDynamicConfigCallback((_query, body, _headers, view) => view.own().addHint(body.call?.from ?? ""));
${[
  'defineTool("d", "D", { type: "object", properties: { city: { type: "string" } } }, ({ cty }) => cty)',
  'defineTool({ name: "e", description: "E", skip_filers: true, handler() {} })',
  'addSkill("math", { precision: "4" })',
  'addSkill("math", { precison: 4 })',
  'addPostAnswerVerb("say", { text: "Hi" })',
  'addPostAnswerVerb("play", { uri: "say:Hi" })',
  "setPromptLlmParams({ barge_confidence: 0.7 })",
  'setNativeFunctions(["transfer"])',
  'setParam("end_of_speech_timeout", "soon")',
  'addInternalFiller("next_stop", "en-US", [])',
]
  .map((call) => `// @ts-expect-error\nagent.${call};`)
  .join("\n")}
`;

it("types handlers and settings, and compiles the examples", async () => {
  const names = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".ts"));
  const examples = names.map((name) => [name, readFileSync(join(ROOT, "examples", name), "utf8")]);
  expect(await compileErrors({ "usage.ts": USAGE, ...Object.fromEntries(examples) })).toBe("");
});
