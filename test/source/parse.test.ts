import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { parseSource } from "../../runtime/source/parse.ts";

describe("values", () => {
  it("reads any value back from JSON and YAML, with any line ending", () => {
    const documents = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1 });
    fc.assert(
      fc.property(documents, fc.constantFrom("\n", "\r\n", "\r"), (generated, lineBreak) => {
        const json = JSON.stringify(generated, null, "\t");
        fc.pre(!json.includes('"<<"'));
        for (const text of [json, stringify(JSON.parse(json))]) {
          const { value, findings } = parseSource(`\uFEFF${text.replaceAll("\n", lineBreak)}`);
          expect(findings).toEqual([]);
          expect(JSON.stringify(value, null, "\t")).toBe(json);
        }
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  it.each([
    [
      "keys as typed",
      "1: a\n01: b\n+1555: c\nno: d\n~: e",
      { 1: "a", "01": "b", "+1555": "c", no: "d", "~": "e" },
    ],
    ["document markers", "%YAML 1.1\n---\na: yes\n...\n---\n", { a: "yes" }],
    [
      "merge keys",
      "a: &a {x: 1, y: 1}\nb: {y: 2, <<: [*a, {x: 3, z: 3}]}",
      { a: { x: 1, y: 1 }, b: { x: 1, y: 2, z: 3 } },
    ],
    ["a redefined anchor", "a: [&x 1, *x, &x 2, *x]", { a: [1, 1, 2, 2] }],
    ["YAML in flow style", "{ a: [b, c] }", { a: ["b", "c"] }],
    ["JSON that holds JSON", '{"a": "{\\"b\\": 1}"}', { a: '{"b": 1}' }],
  ])("reads %s", (_name, text, value) => {
    expect(parseSource(text)).toMatchObject({ findings: [] });
    expect(parseSource(text).value).toEqual(value);
  });

  it.each(["__proto__: {a: 1}", '{"__proto__": {"a": 1},}'])("keeps __proto__ a plain key in %s", (text) => {
    expect(JSON.stringify(parseSource(text).value)).toBe('{"__proto__":{"a":1}}');
  });
});

it.each([
  ["", "syntax/empty", /empty/, 1, 1],
  ["\uFEFF \n# nothing\n---\n", "syntax/empty", /empty/, 1, 1],
  ['{\n "a": 1,\n "a": 2\n}', "syntax/duplicate-key", /Duplicate key "a"/, 3, 2],
  ["a:\n  1: x\n  '1': y", "syntax/duplicate-key", /Duplicate key "1"/, 3, 3],
  ['{"a": [1,\n2,\n]}', "syntax/trailing-comma", /trailing comma/, 2, 2],
  ['// why\n{"a": 1}', "syntax/comment", /comments/, 1, 1],
  ['{"a": 1\n"b": 2}', "syntax/json", /comma is missing/, 2, 1],
  ['{"a": "x\ny"}', "syntax/json", /line break/, 1, 7],
  ["{'a': 1}", "syntax/json", /double quotes/, 1, 2],
  ["{“a”: 1}", "syntax/json", /curly/, 1, 2],
  ['{"a": [{}}]}', "syntax/json", /too many/, 1, 10],
  ['{"a": 1}\n}', "syntax/json", /too many/, 2, 1],
  ['{"a": 1\n\n', "syntax/json", /closing brace/, 1, 7],
  ['```json\n{"a": 1}\n```', "syntax/markdown", /fence/, 1, 1],
  ["a:\n\tb: 1", "syntax/yaml", /tabs/, 2, 1],
  ["url: say: Hello", "syntax/yaml", /quotes/, 1, 6],
  ["to: %{call.to}", "syntax/yaml", /quotes/, 1, 5],
  ["to: {{call.to}}", "syntax/yaml", /\$\{name\}/, 1, 6],
  ["a:\n\u00A0\u00A0b: 1", "syntax/yaml", /no-break/, 2, 1],
  ["a:\u00A01\nb: 2", "syntax/yaml", /no-break/, 1, 3],
  ["a: *gone", "syntax/yaml", /anchor/, 1, 4],
  ["a:\n  <<: 1", "syntax/yaml", /merge/, 2, 3],
  ["a: 1\n---\nb: 2", "syntax/yaml", /second/, 2, 1],
])("names the cause in %j", (text, rule, message, line, column) => {
  expect(parseSource(text).findings).toMatchObject([
    { rule, message: expect.stringMatching(message), line, column },
  ]);
});

it("locates keys, values, and what an alias stands for", () => {
  const { locate } = parseSource("a: &a\r\n  é/😀: [x, y]\r\nb:\r\n  <<: *a\r\n");
  expect(locate("/a/é~1😀", true)).toEqual({ line: 2, column: 3 });
  expect(locate("/b/é~1😀/1")).toEqual({ line: 2, column: 13 });
  expect(locate("/b/absent")).toEqual({ line: 3, column: 1 });
  expect(parseSource('\uFEFF{"a":\n\t[1, 2]}').locate("/a/1")).toEqual({ line: 2, column: 6 });
});
