import { expect, it } from "vitest";
import { validateText } from "../../runtime/validate/validate-text.ts";
import { yamlScript } from "./documents.ts";

const ai = (...lines: string[]) => [
  "- ai:",
  "    prompt: { text: Help. }",
  ...lines.map((line) => `    ${line}`),
];
const tool = (...lines: string[]) =>
  ai("SWAIG:", "  functions:", "    - function: weather", ...lines.map((line) => `      ${line}`));
const action = (...lines: string[]) =>
  tool(
    "description: Transfers.",
    "data_map:",
    "  output:",
    "    response: Done.",
    "    action:",
    ...lines.map((line) => `      ${line}`),
  );
const CONNECT = 'sections: { main: [connect: { to: "+15555550100" }] }';

// The line marked "#!" has the one diagnostic.
// prettier-ignore
const MISTAKES: [name: string, lines: string[], severity: string, message: RegExp][] = [
  ["say as a verb", ["- say: Hello #!"], "error", /play.*say:/],
  ["a misspelt field", ["- prompt:", "    play: say:Hi", "    max_digit: 1 #!"], "error", /max_digits/],
  ["digits with a leading zero", ["- send_digits:", "    digits: 0123 #!"], "error", /as in "0123"/],
  ["a phone number in a variable", ["- set:", "    target: +15555550100 #!"], "warning", /leading "\+"/],
  ["speech cut by a comment", ["- play:", "    url: say:Your order #123 is ready #!"], "warning", /comment/],
  ["the pound key in speech", ["- play:", "    url: say:Then press # to finish #!"], "warning", /comment/],
  ["default under case", ["- switch:", "    variable: a", "    case:", "      default: [hangup: {}] #!"], "warning", /level with "case"/],
  ["a key of ai under params", ai("params:", "  hints: [Acme] #!"), "warning", /further out, in "ai"/],
  ["text level with its prompt", ["- ai:", "    prompt:", "    text: Help. #!"], "error", /under "prompt"/],
  ["a step indented too far", ["- play:", "    url: say:Hi", "  - hangup: {} #!"], "error", /not level/],
  ["a prompt as text", ["- ai:", "    prompt: You are helpful #!"], "error", /text.*pom/],
  ["functions under ai", ai("functions: [] #!"), "error", /SWAIG/],
  ["contexts beside prompt", ai("contexts: { default: { steps: [{ name: a, text: Ask. }] } } #!"), "error", /prompt/],
  ["an unquoted phone number", ["- connect:", "    to: +15555550100 #!"], "error", /quot/i],
  ["a quoted boolean", ["- record_call:", '    stereo: "true" #!'], "warning", /true/],
  ["a quoted number", ai("params:", '  attention_timeout: "15000" #!'), "warning", /15000/],
  ["1 for a boolean", ["- record_call:", "    stereo: 1 #!"], "warning", /true/],
  ["a bare verb", ["- answer #!"], "warning", /answer/],
  ["a misspelt parameter", ai("params:", "  end_of_speach_timeout: 500 #!"), "warning", /end_of_speech_timeout/],
  ["double braces", ["- play:", "    url: |-", "      say:Hello", "      {{call.to}} #!"], "warning", /never expanded.*\$\{call\.to\}/],
  ["JavaScript in a message", ["- reply:", "    body: ${message.body.trim()} #!"], "error", /messaging/],
  ["play beside reply", ["- reply: Hi", "- play: { url: say:Hi } #!"], "error", /calling|messaging/],
  ["reply among calling verbs", ["- answer: {}", "- reply: Hi #!", "- hangup: {}"], "error", /messaging/],
  ["a misspelt reply", ["- repyl: Hi #!"], "error", /reply/],
  ["a missing label", ["- goto: { label: menu } #!"], "error", /no label "menu"/],
  ["a missing section", ["- execute: { dest: menu } #!"], "error", /no section "menu"/],
  ["a template in when", ["- cond:", "    - when: ${x} == 1 #!", "      then: [hangup: {}]"], "warning", /bare JavaScript/],
  ["a template in variable", ["- switch:", "    variable: ${x} #!", "    case: { 1: [hangup: {}] }"], "warning", /bare path/],
  ["busy after answer", ["- answer: {}", "- hangup: { reason: busy } #!"], "warning", /already answered/],
  ["no transfer flag", action("- SWML: #!", `    ${CONNECT}`), "warning", /billing/],
  ["the flag inside the document", action("- SWML:", `    ${CONNECT}`, "    transfer: true #!"), "error", /beside "SWML"/],
  ["the flag in its own action", action("- SWML:", `    ${CONNECT}`, "- transfer: true #!"), "error", /beside "SWML"/],
  ["a missing step", ["- ai:", "    prompt:", "      text: Help.", "      contexts:", "        default:", "          steps: [{ name: a, text: Ask., valid_steps: [pay] }] #!"], "error", /no step "pay"/],
  ["a misspelt argument", tool("description: Weather.", "parameters: { type: object, properties: { city: { type: string } } }", "data_map:", "  output:", "    response: In ${args.cty} #!"), "warning", /args\.city/],
  ...["response.temp", "args.city"].map((path): [string, string[], string, RegExp] => [
    `${path} in a webhook's output`,
    tool("description: Weather.", "parameters: { type: object, properties: { city: { type: string } } }", "data_map:", "  webhooks:", "    - url: https://example.com", "      method: GET", "      output:", `        response: It is \${${path}} #!`),
    "warning",
    /\$\{temp\}|\$\{input\.args\.city\}/,
  ]),
];

it.each(MISTAKES)("%s gets one located message", (_name, lines, severity, message) => {
  const text = yamlScript(...lines);
  const line = text.split("\n").findIndex((each) => each.includes("#!")) + 1;
  expect(validateText(text)).toMatchObject({
    valid: severity === "warning",
    diagnostics: [{ severity, line, message: expect.stringMatching(message) }],
  });
});

it("names indentation as the cause", () => {
  const { diagnostics } = validateText(yamlScript("- prompt:", "  play: say:Hi", "  max_digits: 1"));
  expect(diagnostics).toMatchObject([{ severity: "error", message: expect.stringMatching(/indent/i) }]);
});

it.each([
  ["play as text", ["- play: say:Hi"]],
  [
    "purpose and argument",
    tool("purpose: Weather.", "argument: { type: object, properties: { city: { type: string } } }"),
  ],
  ["post_prompt_auth_user", ai("post_prompt_auth_user: me")],
])("lets the legacy form %s pass", (_name, lines) => {
  expect(validateText(yamlScript(...lines)).valid).toBe(true);
});

it("refuses a section without steps", () => {
  for (const body of ["[]", ""]) {
    expect(validateText(`sections:\n  main: ${body}\n`).diagnostics).toMatchObject([
      { severity: "error", line: 2 },
    ]);
  }
});

it("reports a mistake under an anchor once, where it is written", () => {
  const text = yamlScript(
    "- prompt: &ask",
    "    play: say:Hi",
    "    max_digit: 1",
    "- prompt: *ask",
    "- prompt: { <<: *ask }",
  );
  expect(validateText(text, { file: "a.yml" }).diagnostics).toMatchObject([
    { file: "a.yml", line: 6, column: 9 },
  ]);
});

it("takes the dialect that it is told", () => {
  const text = yamlScript("- request: { url: https://example.com, method: PATCH }");
  expect(validateText(text).valid).toBe(true);
  expect(validateText(text, { dialect: "calling" }).valid).toBe(false);
});

it("gives one error for a main section without sections", () => {
  expect(validateText("main:\n  - answer: {}\n").diagnostics).toMatchObject([
    { rule: "schema/misplaced-key" },
  ]);
});

it("takes an ordinary comment, a sign and a zero for what they are", () => {
  const lines = [
    "- play:",
    "    url: say:Hello there # the greeting",
    "    volume: +5",
    "- set: { a: 0, b: 0.5 }",
  ];
  expect(validateText(yamlScript(...lines)).diagnostics).toEqual([]);
});
