import { describe, expect, it } from "vitest";
import { validate } from "../../runtime/validate/validate.ts";
import { acting, actingTool, agent, rulesOf, say, script, step, stepped, tool } from "./documents.ts";

const hangup = { hangup: {} };
const connect = { connect: { to: "+15555550100" } };
const when = (condition: string) => script([{ cond: [{ when: condition, then: [hangup] }] }]);
const steps = (...list: object[]) => stepped({ default: { steps: list } });
const question = (key: string) => ({ key, question: "Which?" });
const reply = (body: string) => script([{ reply: { body } }]);
const MAIN = "/sections/main";
const STEPS = `${MAIN}/0/ai/prompt/contexts/default/steps`;
const ACTION = `${MAIN}/0/ai/SWAIG/functions/0/data_map/output/action`;

// prettier-ignore
const MISTAKES: [rule: string, severity: string, document: unknown, pointer: string, suggestion?: string][] = [
  ["script/empty-section", "error", script([]), MAIN],
  ["script/missing-section", "error", script([{ execute: { dest: "sale" } }], { sales: [hangup] }), `${MAIN}/0/execute/dest`, "sales"],
  ["script/missing-section", "error", script([{ transfer: { dest: "+15555550100" } }]), `${MAIN}/0/transfer/dest`],
  ["script/missing-section", "error", script([{ reply: "Hi" }, { execute: { dest: "https://example.com" } }]), `${MAIN}/1/execute/dest`],
  ["script/missing-section", "error", script([{ reply: "Hi" }, { transfer: { dest: "main" } }]), `${MAIN}/1/transfer/dest`],
  ["script/missing-section", "error", acting({ SWML: script([{ execute: { dest: "gone" } }]) }), `${ACTION}/0/SWML${MAIN}/0/execute/dest`],
  ["script/unused-section", "warning", script([hangup], { loop: [{ execute: { dest: "loop" } }] }), "/sections/loop"],
  ["script/missing-label", "error", script([{ label: "again" }, { goto: { label: "agian" } }]), `${MAIN}/1/goto/label`, "again"],
  ["script/missing-label", "error", script([{ execute: { dest: "b" } }, { goto: { label: "top" } }], { b: [{ label: "top" }] }), `${MAIN}/1/goto/label`],
  ["script/duplicate-label", "warning", script([{ label: "a" }, { label: "a" }]), `${MAIN}/1/label`],
  ["script/unreachable-step", "warning", script([hangup, say("a"), hangup, say("b")]), `${MAIN}/1`],
  ["script/unreachable-step", "warning", script([{ goto: { label: "end" } }, say("a"), { label: "end" }]), `${MAIN}/1`],
  ["script/unreachable-step", "warning", script([{ switch: { variable: "x", case: { 1: [hangup] }, default: [{ return: 1 }] } }, say("a")]), `${MAIN}/1`],
  ["script/duplicate-else", "warning", script([{ cond: [{ when: "a", then: [hangup] }, { else: [hangup] }, { else: [hangup] }] }]), `${MAIN}/0/cond/2/else`],
  ["script/hangup-after-answer", "warning", script([{ answer: {} }, { hangup: { reason: "busy" } }]), `${MAIN}/1/hangup/reason`],
  ["script/wrapped-condition", "warning", when("${x} == 1"), `${MAIN}/0/cond/0/when`, "x == 1"],
  ["script/wrapped-condition", "warning", when("'%{x}' == 'a' && ${y || z}"), `${MAIN}/0/cond/0/when`, "x == 'a' && (y || z)"],
  ["script/wrapped-variable", "warning", script([{ switch: { variable: "${x}", case: { 1: [hangup] } } }]), `${MAIN}/0/switch/variable`, "x"],
  ["script/bad-condition", "error", when("x == 1 and y"), `${MAIN}/0/cond/0/when`],
  ["script/bad-condition", "error", script([{ label: "a" }, { goto: { label: "a", when: "(x == " } }]), `${MAIN}/1/goto/when`],
  ["script/bad-condition", "warning", when(`${"x + ".repeat(300)}x`), `${MAIN}/0/cond/0/when`],
  ["script/assignment-in-condition", "warning", when("x = '1'"), `${MAIN}/0/cond/0/when`, "x == '1'"],
  ["ai/text-and-pom", "warning", agent({ prompt: { text: "Help.", pom: [{ title: "Role", body: "Help." }] } }), `${MAIN}/0/ai/prompt/text`],
  ["ai/duplicate-function", "warning", agent({ SWAIG: { functions: [tool("a"), tool("a")] } }), `${MAIN}/0/ai/SWAIG/functions/1/function`],
  ["ai/reserved-function", "error", stepped({ default: { steps: [step("a")] } }, { functions: [tool("next_step")] }), `${MAIN}/0/ai/SWAIG/functions/0/function`],
  ["ai/missing-function", "error", stepped({ default: { steps: [step("a", { functions: ["lokup"] })] } }, { functions: [tool("lookup")] }), `${STEPS}/0/functions/0`, "lookup"],
  ["ai/missing-function", "error", steps(step("a", { functions: ["lookup"] })), `${STEPS}/0/functions/0`],
  ["ai/missing-function", "warning", stepped({ default: { steps: [step("a", { functions: ["lookup"] })] } }, { mcp_servers: [{ url: "https://example.com" }] }), `${STEPS}/0/functions/0`],
  ["ai/missing-function", "warning", stepped({ default: { steps: [step("a", { functions: ["lookup"] })] } }, { includes: [{ url: "https://example.com", functions: ["other"] }] }), `${STEPS}/0/functions/0`],
  ["ai/missing-function", "warning", acting({ toggle_functions: [{ function: "akt", active: false }] }), `${ACTION}/0/toggle_functions/0/function`, "act"],
  ["ai/missing-step", "error", steps(step("a", { valid_steps: ["pya"] }), step("pay")), `${STEPS}/0/valid_steps/0`, "pay"],
  ["ai/missing-step", "error", stepped({ default: { initial_step: "gone", steps: [step("a")] } }), `${MAIN}/0/ai/prompt/contexts/default/initial_step`],
  ["ai/missing-step", "error", steps(step("a", { gather_info: { questions: [question("k")], completion_action: "gone" } })), `${STEPS}/0/gather_info/completion_action`],
  ["ai/missing-step", "error", stepped({ default: { steps: [step("a")] } }, { functions: [actingTool({ change_step: "gone" })] }), `${ACTION}/0/change_step`],
  ["ai/missing-context", "error", stepped({ default: { steps: [step("a", { valid_contexts: ["biling"] })] }, billing: { steps: [step("a")] } }), `${STEPS}/0/valid_contexts/0`, "billing"],
  ["ai/duplicate-step", "error", steps(step("a"), step("a")), `${STEPS}/1/name`],
  ["ai/context-size", "error", steps(), STEPS],
  ["ai/context-size", "error", steps(...Array.from({ length: 101 }, (_, index) => step(`s${index}`))), STEPS],
  ["ai/context-size", "error", stepped(Object.fromEntries(Array.from({ length: 51 }, (_, index) => [index || "default", { steps: [step("a")] }]))), `${MAIN}/0/ai/prompt/contexts`],
  ["ai/no-next-step", "error", steps(step("a", { gather_info: { questions: [question("k")], completion_action: "next_step" } })), `${STEPS}/0/gather_info/completion_action`],
  ["ai/no-next-step", "warning", steps(step("a", { valid_steps: ["next"] })), `${STEPS}/0/valid_steps/0`],
  ["ai/end-with-steps", "warning", steps(step("a", { end: true, valid_steps: ["b"] }), step("b")), `${STEPS}/0/valid_steps`],
  ["ai/gather-questions", "error", steps(step("a", { gather_info: { questions: [question("k"), question("k")] } })), `${STEPS}/0/gather_info/questions/1/key`],
  ["ai/transfer-keeps-ai", "warning", acting({ SWML: script([connect]) }), `${ACTION}/0/SWML`],
  ["ai/misplaced-transfer", "error", acting({ SWML: script([connect]) }, { transfer: true }), `${ACTION}/1/transfer`],
  ["ai/misplaced-transfer", "error", acting({ SWML: script([connect]) }, { transfer: "true" }), `${ACTION}/1/transfer`],
  ["ai/misplaced-transfer", "error", acting({ SWML: { ...script([connect]), transfer: true } }), `${ACTION}/0/SWML/transfer`],
  ["ai/misplaced-transfer", "error", acting({ SWML: script([connect, { transfer: true }]) }), `${ACTION}/0/SWML${MAIN}/1/transfer`],
  ["ai/misplaced-transfer", "error", acting({ SWML: script([{ ...connect, transfer: "true" }]) }), `${ACTION}/0/SWML${MAIN}/0/transfer`],
  ["ai/misplaced-transfer", "error", acting({ SWML: { sections: { main: [connect], transfer: true } } }), `${ACTION}/0/SWML/sections/transfer`],
  ["template/double-braces", "warning", script([say("For {{ call.to }}")]), `${MAIN}/0/play/url`, "${call.to}"],
  ["template/double-braces", "warning", reply("From {{message.from}}"), `${MAIN}/0/reply/body`, "%{message.from}"],
  ["template/unclosed", "warning", script([say("For ${call.to, hello")]), `${MAIN}/0/play/url`],
  ["template/bad-expression", "error", script([say("${a +}")]), `${MAIN}/0/play/url`],
  ["template/bad-expression", "warning", agent({ prompt: { text: "Greet ${customer name}." } }), `${MAIN}/0/ai/prompt/text`],
  ["template/bare-length", "warning", script([say("${items.length} items")]), `${MAIN}/0/play/url`, "${(items.length)}"],
  ["template/messaging", "error", reply("${message.body.toUpperCase()}"), `${MAIN}/0/reply/body`],
  ["template/messaging", "error", reply("%{a + 1}"), `${MAIN}/0/reply/body`],
  ["template/messaging", "error", reply("${message.from}"), `${MAIN}/0/reply/body`, "%{message.from}"],
];

it.each(MISTAKES)("%s gives one %s (%#)", (rule, severity, document, pointer, suggestion) => {
  const { diagnostics } = validate(document);
  const message = expect.stringContaining(suggestion ?? "");
  expect(diagnostics).toEqual([{ rule, severity, pointer, message, suggestion }]);
  expect(validate(document, { disable: [rule] }).diagnostics.map((each) => each.rule)).not.toContain(rule);
});

// prettier-ignore
const SOUND: Record<string, unknown> = {
  "steps after a loop": script([{ label: "a" }, { goto: { label: "a" } }, say("Gave up")]),
  "a label after a hangup": script([{ goto: { label: "b", when: "x" } }, hangup, { label: "b" }, say("b")]),
  "a jump out of a branch": script([{ label: "a" }, { cond: [{ when: "x", then: [{ goto: { label: "a" } }] }] }]),
  "steps after a switch without a default": script([{ switch: { variable: "x", case: { 1: [hangup] } } }, say("a")]),
  "a computed destination": script([{ execute: { dest: "${choice}" } }], { sales: [hangup] }),
  "destinations elsewhere": script([{ execute: { dest: "https://example.com/a" } }, { execute: { dest: JSON.stringify(script([hangup])) } }]),
  "a section reached from a result": script([{ connect: { to: "+15555550100", result: { case: { failed: [{ execute: { dest: "b" } }] } } } }], { b: [hangup] }),
  "a section reached by a transfer action": { sections: { ...acting({ transfer: "b" }).sections, b: [hangup] } },
  "variables named like fields": script([{ set: { when: "next week", result: [{ when: "a b" }] } }]),
  "rejecting before answering": script([{ cond: [{ when: "x", then: [{ answer: {} }] }] }, { hangup: { reason: "busy" } }]),
  "rich expressions": script([say("${a.replace(/}/g, '}')} ${[1].map((n) => n)} ${(a.length)} ${a.0.b} ${a.split('{')}")]),
  "rich conditions": when("typeof x === 'string' && /^a=b/.test(x); // why"),
  "JSON in a prompt": agent({ prompt: { text: 'Reply as {"a":{"b":1}} or {{"a": 1}}; it costs $5 {each}, ${lc:name}.' } }),
  "a final transfer": acting({ transfer: true, SWML: script([connect]) }),
  "a transfer that returns on purpose": acting({ transfer: false, SWML: script([connect]) }),
  "functions from every source": stepped(
    { default: { steps: [step("a", { functions: ["mine", "check_time", "theirs", "next_step"], valid_steps: ["next"] }), step("b", { functions: "none" })] } },
    { functions: [tool("mine")], native_functions: ["check_time"], includes: [{ url: "https://example.com", functions: ["theirs"] }] },
  ),
};

it.each(Object.entries(SOUND))("says nothing of %s", (_name, document) => {
  expect(validate(document).diagnostics).toEqual([]);
});

describe("beside the schema", () => {
  it.each([
    ["a misspelt label", script([{ lable: "a" }, { goto: { label: "a" } }])],
    ["a misspelt transfer", script([{ tranfer: { dest: "b" } }], { b: [hangup] })],
    ["a misspelt dest", script([{ transfer: { dets: "b" } }], { b: [hangup] })],
    ["a misspelt main", { sections: { mian: [{ execute: { dest: "main" } }] } }],
    ["a misspelt when", script([{ goto: { label: "a", wen: "x" } }, say("a"), { label: "a" }])],
    ["a misspelt step name", steps(step("a", { valid_steps: ["b"] }), { nme: "b", text: "Ask." })],
    [
      "misspelt functions",
      stepped({ default: { steps: [step("a", { functions: ["f"] })] } }, { funtions: [tool("f")] }),
    ],
    ["a misspelt transfer flag", acting({ tranfer: true, SWML: script([connect]) })],
    ["a template under an unknown key", script([{ answer: { note: "{{call.to}}" } }])],
  ])("%s is named once", (_name, document) => {
    expect(rulesOf(document)).toEqual([expect.stringMatching(/^schema\//)]);
  });

  it("reports independent mistakes together", () => {
    const document = script([
      { answer: { max_duraton: 9 } },
      { execute: { dest: "x" } },
      { goto: { label: "y" } },
    ]);
    expect(rulesOf(document).slice(1)).toEqual(["script/missing-section", "script/missing-label"]);
  });

  it("reads the legacy shorthands", () => {
    const document = script([{ execute: "gone" }, { transfer: [{ dest: "b" }] }], {
      b: ["hangup", say("a")],
    });
    const lint = rulesOf(document).filter((rule) => !rule.startsWith("schema/"));
    expect(lint).toEqual(["script/missing-section", "script/unreachable-step"]);
  });
});
