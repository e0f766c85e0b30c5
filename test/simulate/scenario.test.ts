import { describe, expect, it } from "vitest";
import { readScenario } from "../../runtime/simulate/read-scenario.ts";

describe("a scenario", () => {
  it.each([
    ["input: [1]", 's.yaml:1:1: Unknown key "input". Did you mean "inputs"?'],
    ["inputs: 1", "s.yaml:1:9: Expected a list."],
    ["inputs:\n  - #\n", "Expected text. Put it in quotes."],
    ["inputs:\n  - digit: 1", 's.yaml:2:5: Unknown key "digit". Did you mean "digits"?'],
    ["inputs: [{digits: one}]", "Expected the keys 0 to 9"],
    ["inputs: [{digits: 1, speech: a}]", "Expected one of the keys digits, speech, hangup."],
    ["call: {form: a}", 'Did you mean "from"?'],
    ["message: {bdy: a}", 'Did you mean "body"?'],
    ["outcomes: {conect: failed}", 'There is no verb "conect". Did you mean "connect"?'],
    [
      "outcomes: {connect: [failed, busy]}",
      's.yaml:1:30: "busy" is not possible here. Choose from: connected, failed.',
    ],
    ["outcomes: {request: failed}", 'Use "replies"'],
    ["outcomes: {hangup: failed}", "has no outcome"],
    ["replies: [{body: a}]", "Expected the key url."],
    ["replies: [{url: example.com}]", "starts with http://"],
    ["replies: [{url: '*', status: 99}]", "from 200 to 599"],
    ["tools: [{name: a, arg: {}}]", 'Did you mean "args"?'],
    ["now: tomorrow", "a time with its zone"],
    ["- 1", "Expected an object."],
    ["inputs: [1", "s.yaml:1:"],
  ])("%j is refused", (text, message) => {
    expect(() => readScenario(text, [], "s.yaml")).toThrow(message);
  });

  it("has all its mistakes listed, by pointer when it is an object", () => {
    expect(() => readScenario({ too: "a", replies: [{ url: "*", staus: 200 }] })).toThrow(
      'scenario/too: Unknown key "too". Did you mean "to"?\nscenario/replies/0/staus: Unknown key "staus". Did you mean "status"?',
    );
  });

  it("keeps unquoted digits and phone numbers as they were typed", () => {
    const text =
      "\uFEFFfrom: +15555550100\r\ninputs: [007, 12345678901234567890, 12#]\r\ncall: {to: +441632960000}";
    expect(readScenario(text)).toEqual({
      from: "+15555550100",
      inputs: ["007", "12345678901234567890", "12#"],
      call: { to: "+441632960000" },
    });
  });
});
