import { describe, expect, it } from "vitest";
import { simulateCall } from "../../runtime/simulate/simulate-call.ts";
import { failsWith, say, simulate } from "./script.ts";

const URL = "https://api.example.com/x";
const heard = (...texts) => ({ heard: texts });
const set = (values) => ({ set: values });
const execute = (dest, more = {}) => ({ execute: { dest, ...more } });
const inline = (...main) => JSON.stringify({ sections: { main } });
const remote = (...main) => ({ replies: [{ url: URL, body: { sections: { main } } }] });
const ask = (options = {}) => ({ prompt: { play: "say:?", ...options } });
const get = (options = {}) => ({ request: { url: URL, method: "GET", ...options } });
const dial = (options = {}) => ({ connect: { to: "+15555550111", ...options } });
const fails = (code, message) => failsWith(`relay_script_${code}`, message);

/** Each row is a title, the steps or sections, what the result must hold, and a scenario. */
function rules(title, rows) {
  describe(`${title}`, () => {
    it.each(rows.map(([name, script, expected, scenario = {}]) => [name, { script, expected, scenario }]))(
      "%s",
      async (_name, { script, expected, scenario }) => {
        const result = await simulate(script, scenario);
        expect(result.ended.error?.code).toBe(expected.ended?.error?.code);
        expect(result).toMatchObject(expected);
      },
    );
  });
}

// prettier-ignore
rules("sections, execute, return and transfer", [
  ["starts at main and does not fall into the next section", { other: [say("x")], main: [say("a")], last: [say("y")] }, { ...heard("a"), ended: { reason: "completed" } }],
  ["hangup ends the call, from a subroutine too", { main: [execute("sub"), say("x")], sub: [{ hangup: {} }] }, { ...heard(), ended: { reason: "hangup" } }],
  ["execute comes back", { main: [execute("sub"), say("b")], sub: [say("a")] }, heard("a", "b")],
  ["params are replaced, then restored", { main: [execute("sub", { params: { b: "2" } }), say("${params.a}/${params.b}")], sub: [say("${params.a}/${params.b}")] }, heard("/2", "1/"), { params: { a: "1" } }],
  ["params become text", { main: [execute("sub", { params: { a: 1, b: 2 } })], sub: [{ return: "${params.a + params.b}" }] }, { vars: { return_value: "12" } }],
  ["execute runs an inline document", [execute(inline(say("a"))), say("b")], heard("a", "b")],
  ["execute runs a remote document, which shares vars", [execute(URL), say("${x}")], heard("1"), remote(set({ x: 1 }))],
  ["a remote document may be YAML", [execute(URL)], heard("a"), { replies: [{ url: URL, body: "sections:\n  main:\n    - play: {url: 'say:a'}" }] }],
  ["a remote document that nobody supplies is skipped", [execute(URL), say("a")], { ...heard("a"), warnings: [expect.stringContaining("was not run")] }],
  ["on_return runs before result", { main: [execute("sub", { on_return: [say("a")], result: { case: { 5: [say("b")] } } }), say("c")], sub: [{ return: 5 }] }, heard("a", "b", "c")],
  ["result may be a list of conditions", { main: [execute("sub", { result: [{ when: "return_value > 9", then: [say("x")] }, { else: [say("a")] }] })], sub: [{ return: 5 }] }, heard("a")],
  ["return takes any value, and leaves from inside a branch", { main: [execute("sub"), say("${return_value[1].b}")], sub: [{ cond: [{ when: "true", then: [{ return: [{ a: 1 }, { b: 2 }] }] }] }, say("x")] }, heard("2")],
  ["return in main ends the script", [{ return: 1 }, say("x")], { ...heard(), vars: { return_value: 1 } }],
  ["transfer never returns, even to a caller of its section", { main: [execute("sub"), say("x")], sub: [{ transfer: { dest: "end" } }, say("y")], end: [say("a")] }, heard("a")],
  ["transfer carries vars over and replaces params", [set({ x: "v" }), { transfer: { dest: URL, params: { p: "q" } } }], heard("vq"), remote(say("${x}${params.p}"))],
  ["transfer runs an inline document", [{ transfer: { dest: inline(say("a")) } }, say("x")], heard("a")],
  ["a transfer that nobody supplies ends the run", [{ transfer: { dest: URL } }, say("x")], { ...heard(), ended: { reason: "transferred" } }],
]);

// prettier-ignore
rules("goto, switch and cond", [
  ["max counts jumps", [{ label: "top" }, say("a"), { goto: { label: "top", max: 3 } }, say("b")], heard("a", "a", "a", "a", "b")],
  ["max is 100 by default", [set({ n: 0 }), { label: "top" }, set({ n: "${n + 1}" }), { goto: { label: "top" } }], { vars: { n: 101 } }],
  ["when decides", [set({ n: 0 }), { label: "top" }, set({ n: "${n + 1}" }), { goto: { label: "top", when: "n < 3" } }], { vars: { n: 3 } }],
  ["jumps forwards, into a branch, and goes on after it", [{ goto: { label: "in" } }, { cond: [{ when: "false", then: [say("x"), { label: "in" }, say("a")] }] }, say("b")], heard("a", "b")],
  ["jumps are counted anew in each run of a section", { main: [execute("sub"), execute("sub")], sub: [{ label: "l" }, say("a"), { goto: { label: "l", max: 1 } }] }, heard("a", "a", "a", "a")],
  ["a label in another section is not found", { main: [{ goto: { label: "l" } }], other: [{ label: "l" }] }, fails("method_parameter_invalid_value", /no label "l"/)],
  ["max is at most 100", [{ label: "l" }, say("a"), { goto: { label: "l", max: 101 } }], fails("method_parameter_invalid_value", /100/)],
  ["the number 5 matches the key 5", [set({ n: 5 }), { switch: { variable: "n", case: { 4: [say("x")], 5: [say("a")] }, default: [say("y")] } }, say("b")], heard("a", "b")],
  ["variable is a path; default takes the rest", [{ switch: { variable: "call.type", case: { sip: [say("x")] }, default: [say("a")] } }], heard("a")],
  ["an empty case is still a match", [set({ n: 1 }), { switch: { variable: "n", case: { 1: [] }, default: [say("x")] } }, say("a")], heard("a")],
  ["an unmatched switch reports an error and carries on", [set({ n: "constructor" }), { switch: { variable: "n", case: { 1: [say("x")] } } }, say("a")], { ...heard("a"), vars: { script_error: "relay_script_method_no_matching_condition" } }],
  ["cond takes the first true branch only", [{ cond: [{ when: "1 > 2", then: [say("x")] }, { when: "2 > 1", then: [say("a")] }, { when: "true", then: [say("y")] }, { else: [say("z")] }] }], heard("a")],
  ["else may stand beside then", [{ cond: [{ when: "0", then: [say("x")], else: [say("a")] }] }], heard("a")],
  ["and is named if that breaks it", [{ cond: [{ when: "${n} == 1", then: [] }] }, say("x")], fails("js_eval_error", /`\$\{n\} == 1`, expanded to ` == 1`/)],
  ["a template in when is expanded first", [set({ n: 1 }), { cond: [{ when: "${n} == 1", then: [say("a")] }] }], heard("a")],
]);

// prettier-ignore
rules("variables", [
  ["set reads its own earlier keys, and keeps types", [set({ a: 2, b: "${a * 1.5}", c: "${b.toFixed(2)}", d: { e: ["${b}"] }, f: "${d}" })], { vars: { b: 3, c: "3.00", f: { e: [3] } } }],
  ["unset takes a name or a list", [set({ a: 1, b: 2, c: 3, d: 4 }), { unset: "a" }, { unset: ["b", "c"] }, say("${a}${b}${c}${d}")], heard("4")],
  ["each scope is read by its name", [say("${call.from} %{params.p} ${vars.v} %{envs.e}")], heard("+1 p v e"), { from: "+1", params: { p: "p" }, vars: { v: "v" }, envs: { e: "e" } }],
  ["a bare name tries vars, then envs", [say("${a}${b}"), say("${a + b}")], heard("ve", "ve"), { vars: { a: "v" }, envs: { a: "x", b: "e" } }],
  ["only an expression falls back on call", [say("[${direction}] ${(direction)}")], heard("[] inbound")],
  ["an unset path is empty, with a warning", [set({ total: 1 }), say("[${totl}]")], { ...heard("[]"), warnings: [expect.stringContaining("Did you mean total?")] }],
  ["length needs parentheses", [set({ items: [1, 2] }), say("[${items.length}] ${(items.length)}")], heard("[] 2")],
  ["an object in text is JSON", [set({ o: { a: [1] } }), say("${o} ${o.a[0]}")], heard('{"a":[1]} 1')],
  ["a value is not expanded again", [ask({ speech_hints: ["a"] }), say("${prompt_value}")], heard("?", "${1 + 1}"), { inputs: ["${1 + 1}"] }],
  ["inherited names are not variables", [set(JSON.parse('{"__proto__":{"a":1}}')), say("[${a}${constructor}${call.toString}]")], heard("[]")],
  ["an arrow callback works", [say("${[1, 2, 3].reduce((a, b) => a + b, 0)}")], heard("6")],
  ["forbidden words may stand in text", [say("${'wait for ' + 'a while'}")], heard("wait for a while")],
  ...["for (;;) {}", "(function () {})()", "(async () => 1)()", "(a) => a"].map((code) => [`${code} is refused`, [say(`\${${code}}`)], fails("js_eval_error", /function/)]),
  ["an expression may have 1,024 characters", [say(`\${(${"1".padEnd(1022)})}`)], heard("1")],
  ["but no more", [say(`\${(${"1".padEnd(1023)})}`)], fails("js_eval_error", /1024/)],
  ["an unknown name in an expression is an error", [say("${nope + 1}")], fails("js_eval_error", /nope is not defined/)],
  ["an agent keeps the templates that are its own", [set({ n: "Al" }), { ai: { prompt: { text: "${n} ${global_data.x} ${lc:args.y} ${n + 1}" } } }], { events: [{}, { args: { prompt: { text: "Al ${global_data.x} ${lc:args.y} Al1" } } }] }],
]);

const answered = (prompt_result, prompt_value, more = {}) => ({
  vars: { prompt_result, prompt_value, ...more },
});

// prettier-ignore
rules("prompt, play and time", [
  ["one digit by default", [ask()], answered("match_digits", "4"), { inputs: ["42"] }],
  ["a terminator ends the digits", [ask({ max_digits: 5, terminators: "#" })], answered("match_digits", "42", { prompt_digit_terminator: "#" }), { inputs: ["42#9"] }],
  ["too few digits wait for digit_timeout", [ask({ max_digits: 5 })], { ...answered("match_digits", "42"), ended: { seconds: 5.4 } }, { inputs: ["42"] }],
  ["silence waits for initial_timeout", [ask()], { ...answered("no_input", ""), ended: { seconds: 5.4 } }],
  ["speech is not heard by default", [ask()], answered("no_input", ""), { inputs: ["sales"] }],
  ...Object.entries({ speech_timeout: 5, speech_end_timeout: 1, speech_language: "en-US", speech_hints: ["a"] }).map(([key, value]) => [`${key} selects speech`, [ask({ [key]: value })], answered("match_speech", "sales", { prompt_speech_confidence: 0.5 }), { inputs: [{ speech: "sales", confidence: 0.5 }] }]),
  ["a speech prompt misses keys", [ask({ speech_timeout: 5 })], answered("no_input", ""), { inputs: [{ digits: "1" }] }],
  ["a digit option allows both", [ask({ speech_timeout: 5, max_digits: 1 }), set({ first: "${prompt_result}" }), ask({ speech_timeout: 5, max_digits: 1 })], answered("match_speech", "hi", { first: "match_digits" }), { inputs: ["1", "hi"] }],
  ["the caller may hang up", [ask(), say("x")], { ...heard("?"), ended: { reason: "caller_hangup" } }, { inputs: [{ hangup: true }] }],
  ["every kind of sound plays", [{ play: { urls: ["silence:2", "ring:3:us", "https://u:p@example.com/a.mp3", "say: a b"] } }], { ...heard("ring:3:us", "https://example.com/a.mp3", "a b"), ended: { seconds: 10.8 } }],
  ["sleep takes milliseconds, and Date follows", [{ sleep: 60_000 }, { sleep: { duration: 500 } }, set({ t: "${new Date().toISOString()}" })], { vars: { t: "2027-01-04T09:31:00.500Z" } }, { now: "2027-01-04T10:30:00+01:00" }],
  ["sleeping forever ends at the maximum duration", [{ answer: { max_duration: 90 } }, { sleep: -1 }, say("x")], { ...heard(), ended: { reason: "max_duration", seconds: 90 } }],
]);

const answer = (reply) => ({ replies: [{ url: URL, ...reply }] });

// prettier-ignore
rules("request", [
  ["sets its variables", [get({ save_variables: true }), say("${request_response.a.b} ${request_response_headers.x-my-id}")], { ...heard("1 7"), vars: { request_result: "success", return_value: "success", request_url: URL, request_response_code: 200, request_response_body: '{"a":{"b":1}}' } }, answer({ body: { a: { b: 1 } }, headers: { "X-My-Id": "7" } })],
  ["parses only with save_variables", [get(), say("[${request_response.a}]")], heard("[]"), answer({ body: { a: 1 } })],
  ["fails on another status than 2xx", [get()], { vars: { request_result: "failed", request_response_code: 404 } }, answer({ status: 404 })],
  ["a timeout takes its seconds", [get({ timeout: 7 })], { vars: { request_result: "failed" }, ended: { seconds: 7 } }, answer({ error: "timeout" })],
  ["keeps 64 KB of the body and 64 headers", [get(), say("${(request_response_body.length)} ${Object.keys(request_response_headers).length}")], heard("65536 64"), answer({ body: "x".repeat(70_000), headers: Object.fromEntries(Array.from({ length: 70 }, (_, n) => [`x-${n}`, "1"])) })],
  ["replies are used in order, and a failure clears the last one", [get({ save_variables: true }), get(), say("[${request_response.a}${request_response_code}]")], heard("[]"), { replies: [{ url: URL, body: { a: 1 } }, { url: URL, error: "unreachable" }] }],
  ["replies match by method and pattern", [get({ url: `${URL}/1/y?q=1` })], { vars: { request_response_code: 201 } }, { replies: [{ url: "*", method: "post" }, { url: URL }, { url: `${URL}/*/y?q=2` }, { url: `${URL}/*/y`, status: 201 }] }],
  ["takes only the documented methods", [get({ method: "HEAD" })], fails("method_parameter_invalid_value")],
]);

const sets = (step, vars, scenario) => [
  `${Object.keys(step)[0]} sets ${Object.keys(vars).join(", ")}`,
  [step],
  { vars },
  scenario,
];
const text = expect.any(String);

// prettier-ignore
rules("outcomes", [
  sets(dial(), { connect_result: "connected", return_value: "connected" }),
  sets(dial(), { connect_result: "failed", connect_failed_reason: "busy" }, { outcomes: { connect: { result: "failed", vars: { connect_failed_reason: "busy" } } } }),
  ["connect's result is a switch", [dial({ result: { case: { connected: [say("x")], failed: [say("a")] } } }), say("b")], heard("a", "b"), { outcomes: { connect: "failed" } }],
  ["or conditions", [dial({ result: [{ when: "return_value == 'connected'", then: [say("a")] }] })], heard("a")],
  ["a result that matches nothing is no error", [dial({ result: { case: { failed: [say("x")] } } })], { warnings: [] }],
  ["an unanswered call rings until its timeout", [dial({ timeout: 20 })], { ended: { seconds: 20 } }, { outcomes: { connect: "failed" } }],
  ["confirm runs on the other leg", [dial({ confirm: [say("x")] })], { ...heard(), neverRan: [] }],
  ["transfer_after_bridge follows a bridge", [dial({ transfer_after_bridge: URL }), say("x")], heard("a"), remote(say("a"))],
  ["but not when it is a flag", [{ enter_queue: { queue_name: "q", transfer_after_bridge: "false" } }, say("a")], heard("a")],
  ["a list of outcomes is used in order, and its last repeats", [dial(), say("${connect_result}"), dial(), dial(), say("${connect_result}${connect_failed_reason}")], heard("failed", "connected"), { outcomes: { connect: ["failed", "connected"] } }],
  sets({ record: {} }, { record_result: "success", record_url: text }),
  sets({ record_call: { control_id: "c" } }, { record_call_result: "success", record_call_url: text, record_control_id: "c" }),
  sets({ detect_machine: {} }, { detect_result: "machine", detect_machine_beep: false, detect_ms: 0 }, { outcomes: { detect_machine: "machine" } }),
  sets({ enter_queue: { queue_name: "q", transfer_after_bridge: URL } }, { queue_result: "connected", wait_time: 0, entry_position: 1, entry_size: 1 }),
  sets({ pay: { payment_connector_url: URL } }, { pay_result: "success", pay_payment_results: { payment_token: text } }),
  sets({ tap: { uri: "wss://example.com" } }, { tap_result: "success", tap_control_id: text }),
  sets({ stream: { url: "wss://example.com" } }, { stream_result: "success", stream_control_id: text }),
  sets({ transcribe: {} }, { transcribe_result: "success", transcribe_control_id: text }),
  sets({ ai: { prompt: { text: "a" } } }, { ai_result: "success", return_value: "success" }),
  sets({ sip_refer: { to_uri: "sip:a@example.com" } }, { sip_refer_result: "success", return_value: "success" }),
  sets({ join_conference: { name: "a" } }, { join_conference_result: "completed", return_value: "completed" }),
  sets({ join_room: { name: "a" } }, { join_room_result: "joined" }),
  sets({ denoise: {} }, { denoise_result: "on" }),
  sets({ stop_denoise: {} }, { denoise_result: "off" }),
  sets({ send_sms: { to_number: "+1", from_number: "+2", body: "a" } }, { send_sms_result: "failed" }, { outcomes: { send_sms: "failed" } }),
  sets({ send_digits: { digits: "1" } }, { send_digits_result: "success" }),
  sets({ send_fax: { document: URL } }, { send_fax_result: "success" }),
  ...["receive_fax", "stop_tap", "stop_stream", "stop_record_call"].map((verb) => sets({ [verb]: {} }, { [`${verb}_result`]: "success" })),
  ["a verb newer than the schema is recorded", [{ teleport: { to: "${call.from}" } }, say("a")], { ...heard("a"), events: [{ verb: "teleport", section: "main", args: { to: "+1" } }, {}] }, { from: "+1" }],
  sets({ teleport: {} }, { teleport_result: "failed" }, { outcomes: { teleport: "failed" } }),
]);

// prettier-ignore
rules("shorthands and errors", [
  ["shorthands run as their full forms", { main: ["answer", { play: "say:a" }, { transfer: [{ dest: "end" }, { params: { p: "b" } }] }], end: [say("${params.p}"), "hangup"] }, { ...heard("a", "b"), ended: { reason: "hangup" } }],
  ["a misspelt verb stops the run when it is reached", [say("a"), { plya: { url: "say:x" } }], { ...heard("a"), ...fails("method_undefined", /"play"/) }],
  ["a step without a verb", [say("a"), {}], fails("method_missing_name")],
  ["a missing parameter", [{ transfer: {} }], fails("method_parameter_missing", /dest/)],
  ["a misspelt parameter", [ask({ max_digit: 2 })], fails("method_parameter_undefined", /max_digits/)],
  ["conflicting parameters", [{ play: { url: "say:a", urls: ["say:b"] } }], fails("method_parameter_conflict")],
  ["an unknown section", { main: [execute("sails")], sales: [say("x")] }, { ...fails("section_parameter_undefined", /Did you mean "sales"/), vars: { script_error: "relay_script_section_parameter_undefined" } }],
  ["an empty section", { main: [say("x")], other: [] }, { ...heard(), ...fails("section_code_missing") }],
  ["no main section", { other: [say("x")] }, fails("main_section_missing")],
  ["a remote document that cannot be fetched", [execute(URL)], fails("method_execute_failed", /500/), answer({ status: 500 })],
  ["a remote document that cannot be read", [execute(URL)], { ended: { error: { code: "relay_script_parse_error", document: URL, line: 1 } } }, answer({ body: "{" })],
  ["the 33rd transfer", [say("a"), { transfer: { dest: "main" } }], { heard: Array(33).fill("a"), ...fails("too_many_transfers") }],
  ["endless recursion", [execute("main")], fails("nested_too_deep")],
]);

describe("a document", () => {
  it.each([
    ["{", "parse_error"],
    ["version: 2.0.0\nsections: {main: [answer: {}]}", "version_invalid"],
    ["version: 1.0.0", "sections_missing"],
    ["sections: []", "element_wrong_type"],
    ["sections: {main: [answer: {}]}\nverson: 1.0.0", "element_undefined"],
    ["sections:\n  main: [answer: {}]\n  main: [answer: {}]", "element_duplicated"],
  ])("%j fails with %s", async (text, code) => {
    expect(await simulateCall(text)).toMatchObject({ events: [], ...fails(code) });
  });

  it("places an error at its condition, and lists the steps that never ran", async () => {
    const text =
      "sections:\n  main:\n    - cond:\n        - when: nope\n          then:\n            - hangup: {}\n";
    const { ended, neverRan } = await simulateCall(text);
    expect(ended.error).toMatchObject({ line: 4, column: 17, pointer: "/sections/main/0/cond/0/when" });
    expect(neverRan).toMatchObject([{ verb: "hangup", section: "main", line: 6 }]);
  });

  it("warns of what the scenario had left", async () => {
    const scenario = {
      inputs: ["1"],
      replies: [{ url: URL }],
      outcomes: { connect: "failed" },
      tools: [{ name: "t" }],
    };
    expect((await simulate([say("a")], scenario)).warnings).toEqual([
      'Unused inputs: "1".',
      `Unused replies: ${URL}.`,
      "Unused outcomes: connect.",
      "Unused tool calls: t.",
    ]);
  });
});

it("does not end an expression at a brace in a string", async () => {
  const { heard } = await simulate([say("${['a', 'b'].join('}')} isn't ${'{'}")]);
  expect(heard).toEqual(["a}b isn't {"]);
});

it("warns of a value that breaks the schema once it is expanded", async () => {
  const { warnings } = await simulate([{ set: { v: 99 } }, { play: { url: "say:Hi", volume: "${v}" } }]);
  expect(JSON.stringify(warnings)).toMatch(/Once expanded.*play.volume.*99/);
});
