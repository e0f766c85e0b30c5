import { expect, it } from "vitest";
import { failsWith, simulate } from "./script.ts";

const URL = "https://api.example.com/x";
const reply = (body) => ({ reply: { body } });
const heard = (...texts) => ({ heard: texts });
const request = { request: { url: URL, save_variables: true } };
const keyword = (transform, key) => [
  { switch: { variable: "message.body", transform, case: { [key]: [reply("a")] } } },
];

// prettier-ignore
const RULES = [
  ["the first input is the body", [reply("%{message.from}: %{message.body}")], { ...heard("+1: hi"), warnings: [] }, { from: "+1", inputs: ["hi"] }],
  ["media makes an MMS", [reply("%{message.type} %{message.media[0].url}")], heard("mms u"), { message: { media: [{ url: "u" }] } }],
  ["only %{} is expanded, and never as JavaScript", [reply("${message.body}[%{1 + 1}]")], heard("${message.body}[]"), {}],
  ["reply takes a string, and does not end the script", [{ reply: "a" }, { receive: {} }, reply("%{reply_result}")], { ...heard("a", "queued"), vars: { reply_message_id: expect.any(String) } }, {}],
  ["an empty reply fails softly", [reply("%{nothing}"), reply("%{reply_result}")], heard("failed"), {}],
  ["reply has an inline switch", [{ reply: { switch: { variable: "message.body", transform: "lowercase", case: { map: { media: [URL] } }, default: "x" } } }], heard(URL), { inputs: ["MAP"] }],
  ["which fails without a match", [{ reply: { switch: { variable: "message.body", case: { a: "x" } } } }], failsWith("swml_switch_no_match"), { inputs: ["constructor"] }],
  ...Object.entries({ lowercase: " hi ", uppercase: " HI ", trim: "Hi", lowercase_trim: "hi", uppercase_trim: "HI" }).map(([transform, key]) => [`switch applies ${transform}`, keyword(transform, key), heard("a"), { inputs: [" Hi "] }]),
  ["an unmatched switch is an error", [...keyword("trim", "a"), reply("x")], { ...heard(), ...failsWith("swml_switch_no_match") }, {}],
  ["a spent goto ends its section", [{ label: "l" }, reply("a"), { goto: { label: "l", max: 1 } }, reply("x")], heard("a", "a"), {}],
  ["a missing label is an error", [{ goto: { label: "l" } }], failsWith("swml_goto_label_not_found"), {}],
  ["100 steps run at most", [{ label: "l" }, { goto: { label: "l" } }], { events: { length: 100 }, ended: { reason: "max_steps" } }, {}],
  ["return expands a string", { main: [{ execute: { dest: "s", params: { n: "Al" } } }, reply("%{return_value}")], s: [{ return: "Hi %{params.n}" }] }, heard("Hi Al"), {}],
  ["but stores an object as it is", { main: [{ execute: { dest: "s" } }], s: [{ return: { a: "%{message.to}" } }] }, { vars: { return_value: { a: "%{message.to}" } } }, {}],
  ["return_value does not outlive the next execute", { main: [{ execute: { dest: "s" } }, { execute: { dest: "t" } }, reply("[%{return_value}]")], s: [{ return: "x" }], t: [{ return: null }] }, heard("[]"), {}],
  ["execute takes only a section", [{ execute: { dest: URL } }], failsWith("swml_section_not_found"), {}],
  ["transfer takes only a URL", { main: [{ transfer: { dest: "%{message.body}" } }], s: [reply("x")] }, failsWith("swml_transfer_failed"), { inputs: ["s"] }],
  ["transfer runs the fetched script", [{ transfer: { dest: URL, params: { p: "a" } } }, reply("x")], heard("a"), { replies: [{ url: URL, body: { sections: { main: [reply("%{params.p}")] } } }] }],
  ["request posts by default", [request, reply("%{request_response.name}")], heard("Al"), { replies: [{ url: URL, method: "POST", body: { name: "Al" } }] }],
  ["request times out after 5 seconds", [request], { vars: { request_result: "timeout" }, ended: { seconds: 5 } }, { replies: [{ url: URL, error: "timeout" }] }],
  ["the 11th request is refused", [...Array(10).fill(request), reply("%{request_result}"), request, reply("%{request_result}%{request_response_code}")], heard("success", "limit_exceeded"), { replies: [{ url: URL, body: {} }] }],
];

it.each(RULES)("%s", async (_title, script, expected, scenario) => {
  const result = await simulate(script, scenario, { dialect: "messaging" });
  expect(result.ended.error?.code).toBe(expected.ended?.error?.code);
  expect(result).toMatchObject(expected);
});

it("detects the dialect", async () => {
  expect((await simulate([reply("%{message.body}")], { inputs: ["hi"] })).heard).toEqual(["hi"]);
});
