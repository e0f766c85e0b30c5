import { expect, it } from "vitest";
import { canonicalise } from "../../runtime/validate/canonical.ts";
import { fixText } from "../../runtime/validate/fix/fix-text.ts";
import { script, yamlScript } from "./documents.ts";

const tool = (...lines: string[]) => [
  "- ai:",
  "    prompt: { text: Help. }",
  "    SWAIG:",
  "      functions:",
  "        - function: f",
  ...lines.map((line) => `          ${line}`),
];

// prettier-ignore
const REWRITES: [name: string, before: string[], after: string[]][] = [
  ["a bare verb", ["# first", "- answer   # pick up"], ["# first", "- answer: {}   # pick up"]],
  ["a bare verb in brackets", ["- cond: [else: [hangup]]"], ["- cond: [else: [{ hangup: {} }]]"]],
  ["a verb given nothing", ["- answer:", "- denoise: # quiet", "- hangup: ~"], ["- answer: {}", "- denoise: {} # quiet", "- hangup: {}"]],
  ["quoted scalars", ["- record_call: { stereo: 'true', beep: 0, max_length: \"30\" }"], ["- record_call: { stereo: true, beep: false, max_length: 30 }"]],
  ["a phone number", ["- connect:", "    to: +15555550100 # sales"], ["- connect:", '    to: "+15555550100" # sales']],
  ["digits with leading zeros", ["- send_digits: { digits: 007 }"], ['- send_digits: { digits: "007" }']],
  ["a lone value", ["- execute: 'main' # again"], ["- execute:", "    dest: 'main' # again"]],
  ["a lone value in braces", ["- { execute: main }"], ["- { execute: { dest: main } }"]],
  ["a lone value of several lines", ["- prompt: >- # menu", "    say:Press 1", "    or 2"], ["- prompt:", "    play: >- # menu", "      say:Press 1", "      or 2"]],
  ["a list of parts", ["- execute:", "    - dest: main # again", "    - params: { to: 1.0 }"], ["- execute:", "      dest: main # again", "      params: { to: 1.0 }"]],
  ["a list of parts level with its verb", ["- execute:", "  - dest: main"], ["- execute:", "    dest: main"]],
  ["lists of parts inside each other", ["- execute:", "    - dest: main", "    - params:", "        - to: +1555 # sales", "        - n: 2"], ["- execute:", "      dest: main", "      params:", "          to: +1555 # sales", "          n: 2"]],
  ["a form inside another", ["- execute: [dest: main, on_return: [hangup]]"], ["- execute: {dest: main, on_return: [{ hangup: {} }]}"]],
  ["a deprecated key", tool("purpose: Helps. # why"), tool("description: Helps. # why")],
  ["an anchored mapping, once", ["- record_call: &r { stereo: 'true' }", "- record_call: { <<: *r }"], ["- record_call: &r { stereo: true }", "- record_call: { <<: *r }"]],
  ["a lone value and its alias", ["- execute: &to main", "- execute: *to", "- set: { name: *to }"], ["- execute:", "    dest: &to main", "- execute:", "    dest: *to", "- set: { name: *to }"]],
];

it.each(REWRITES)("rewrites %s", (_name, before, after) => {
  for (const lineBreak of ["\n", "\r\n"]) {
    const saved = (lines: string[]) => yamlScript(...lines).replaceAll("\n", lineBreak);
    expect(fixText(saved(before)).text).toBe(saved(after));
  }
});

// prettier-ignore
it.each([
  ["a value that another alias needs as it is", ["- record_call: { stereo: &yes 'true' }", "- set: { text: *yes }"]],
  ["a mapping that another alias needs as it is", ["- record_call: &r { stereo: 'true' }", "- set: *r"]],
  ["a deprecated key beside its successor", tool("purpose: Old.", "description: New.")],
  ["a misspelling", ["- prompt: { play: say:Hi, max_digit: 1 }"]],
  ["a text with a duplicate key", ["- answer", "- set: { a: 1, a: 2 }"]],
])("leaves alone %s", (_name, lines) => {
  expect(fixText(yamlScript(...lines))).toEqual({ text: yamlScript(...lines), count: 0 });
});

it("keeps the layout and the numbers of JSON", () => {
  const json = (steps: string) => `{\n\t"sections": {"main": [\n\t\t${steps}\n\t]}\n}`;
  const before =
    '"answer", {"execute": "main"}, {"transfer": [{"dest": "main"}, {"params": {"id": 12345678901234567890}}]}';
  const after =
    '{ "answer": {} }, {"execute": { "dest": "main" }}, {"transfer": {"dest": "main", "params": {"id": 12345678901234567890}}}';
  expect(fixText(json(before))).toEqual({ text: json(after), count: 3 });
});

it("canonicalises a value without changing the one given", () => {
  const legacy = script(["answer", { record_call: { stereo: "true" } }, { connect: { to: 15555550100 } }]);
  const copy = structuredClone(legacy);
  expect(canonicalise(legacy)).toEqual(
    script([{ answer: {} }, { record_call: { stereo: true } }, { connect: { to: 15555550100 } }]),
  );
  expect(legacy).toEqual(copy);
});
