import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generate } from "../../codegen/generate.ts";
import { templateLiterals } from "../../codegen/emit/template-literal.ts";
import { importSchema } from "../../runtime/model/import.ts";
import { scratchProject } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";
import { closed, compileSchema, tinySchema, withStep } from "../support/schemas.ts";

const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const HOSTILE = 'a*/ `${b}` \\ "c"\n@d';

const DEFINITIONS = {
  Variable: { type: "string", pattern: "^[\\$%]\\{.*\\}$" },
  Bag: closed({ a: { type: "integer" }, b: { type: "string" } }),
  Base: { type: "object", properties: { a: { type: "integer" } }, required: ["a"] },
  Request: closed({ next: ref("Request") }),
  Tree: { anyOf: [{ type: "string" }, { type: "array", items: ref("Tree") }] },
};

const VERBS = {
  limit_beside_union: { anyOf: [{ type: "integer" }, ref("Variable")], minimum: 1, maximum: 3 },
  open_range: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 3, multipleOf: 0.5 },
  two_patterns: { anyOf: [{ type: "string", pattern: "a/" }], pattern: "b$" },
  characters: { type: "string", minLength: 2, maxLength: 2 },
  several_types: { type: ["string", "null"] },
  no_type: { minimum: 2 },
  typed_enum: { type: "integer", enum: [1, "a", 2] },
  limit_beside_ref: { ...ref("Bag"), minProperties: 1 },
  plain_ref: ref("Bag"),
  overlapping: { oneOf: [{ type: "integer" }, { type: "number", minimum: 2 }] },
  extended: { ...closed({ b: { type: "string" } }), allOf: [ref("Base")] },
  banned_key: { type: "object", not: { required: ["a"] } },
  map: { type: "object", additionalProperties: { type: "integer" }, required: ["a"] },
  unique: { type: "array", uniqueItems: true, maxItems: 2 },
  global_name: closed({ next: ref("Request"), a: ref("Request") }),
  tree: ref("Tree"),
  either_key: {
    anyOf: [closed({ a: { type: "integer" } }, ["a"]), closed({ a: { type: "string" }, b: {} }, ["b"])],
  },
  many_forms: {
    anyOf: Array.from({ length: 40 }, (_, n) => closed({ a: { const: n }, [`k${n}`]: {} }, ["a"])),
  },
  "9-odd name": closed({
    [HOSTILE]: { enum: [HOSTILE, "x"], default: HOSTILE },
  }),
};

const VALUES = [
  ...[null, true, 0, 0.5, 1, 2, 2.5, 3, 4, "a", "a/b", "ab", "😀", "😀😀", "${x}"],
  ...[
    [],
    [1, 1],
    [1, 2],
    [["a"], "b"],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
  ...[{}, { a: 1 }, { a: 39 }, { a: 40 }, { a: "x" }, { b: "x" }, { a: 1, b: "x" }, { a: "x", b: "x" }],
  ...[{ next: { next: {} } }, { next: { a: 1 } }, { [HOSTILE]: HOSTILE }, { constructor: 1 }],
];

describe("code generated from every construct that we support", async () => {
  const schema = tinySchema(VERBS, DEFINITIONS);
  const files = Object.fromEntries(await generate(importSchema(schema)));

  it("accepts what Ajv does, in the guard and in the emitted schema", async () => {
    const { isCallingDocument } = await import(join(scratchProject(files), "calling/guards.ts"));
    const original = compileSchema(schema);
    const emitted = compileSchema(JSON.parse(files["calling/schema.json"]!));
    const cases = Object.keys(VERBS).flatMap((verb) => VALUES.map((value) => [verb, value] as const));
    const disagreements = cases.filter(([verb, value]) => {
      const document = withStep({ [verb]: value });
      return new Set([original(document), emitted(document), isCallingDocument(document)]).size > 1;
    });
    expect(disagreements).toEqual([]);
  });

  it("compiles, with odd names kept as text and no global shadowed", async () => {
    expect(files["calling/types.ts"]).toContain("interface SwmlRequest ");
    expect(await compileErrors(files)).toBe("");
  });
});

describe("importing", () => {
  it.each([
    [{ if: { type: "string" } }, 'unsupported keyword "if" at #/$defs/Thing/if'],
    [
      { type: "object", patternProperties: {} },
      'unsupported keyword "patternProperties" at #/$defs/Thing/patternProperties',
    ],
    [{ not: { type: "string" } }, 'unsupported keyword "not" at #/$defs/Thing/not'],
    [{ anyOf: [{}], required: ["a"] }, 'unsupported "required" beside "anyOf" at #/$defs/Thing/required'],
    [{ const: {} }, "at #/$defs/Thing/const"],
    [{ type: "string", pattern: "(" }, "unsupported regular expression at #/$defs/Thing/pattern"],
    [{ $ref: "other.json" }, "reference to another file"],
    [ref("Nothing"), "leads nowhere"],
    [{ anyOf: [ref("Thing"), { type: "string" }] }, "Thing is defined as itself"],
    [{ type: "text" }, "not a valid JSON Schema: #/$defs/Thing/type"],
  ])("stops at %j", (Thing, message) => {
    expect(() => importSchema(tinySchema({ thing: ref("Thing") }, { Thing }))).toThrow(message);
  });

  it.each([null, "text", { name: "a package" }, closed({ a: {} })])(
    "refuses %j as no SWML schema",
    (value) => {
      expect(() => importSchema(value)).toThrow("not a SWML schema");
    },
  );

  it("keeps no prose, not even a default's", () => {
    const prose = "Some words that upstream wrote and that we may not copy.";
    const text = { type: "string", description: prose, title: prose, examples: [prose], default: prose };
    expect(JSON.stringify(importSchema(tinySchema({ thing: closed({ text }) })))).not.toContain("upstream");
  });

  it("refuses a verb that would hide a method of the builder", async () => {
    await expect(generate(importSchema(tinySchema({ build: {} })))).rejects.toThrow(
      "would hide the builder's build()",
    );
  });
});

it.each([
  ["^[\\$%]\\{.*\\}$", ["`$\\{${string}}`", "`%{${string}}`"]],
  ["^\\d+[ms]$", ["`${number}m`", "`${number}s`"]],
  ["^prompt:.+$", ["`prompt:${string}`"]],
  ["^a|b$", undefined],
  ["^ab?$", undefined],
  ["^[a-z]$", undefined],
  ["abc", undefined],
])("makes template literals of %s", (pattern, expected) => {
  expect(templateLiterals(pattern)).toEqual(expected);
});
