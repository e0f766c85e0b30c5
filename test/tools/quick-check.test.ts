import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, it } from "vitest";
import { quickCheck } from "../../runtime/tools/quick-check.ts";

const names = fc.constantFrom("a", "b");
const scalars = fc.constantFrom("", "x", 0, 1, 1.5, -1, true, null);
const optional = (fields) => fc.record(fields, { requiredKeys: [] });

const { schema, value } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 2 },
    optional({
      type: fc.constantFrom("string", "number", "integer", "boolean"),
      enum: fc.uniqueArray(scalars, { minLength: 1 }),
      minimum: fc.constantFrom(0, 1),
      maximum: fc.constantFrom(0, 1),
      default: scalars,
    }),
    optional({ type: fc.constant("array"), items: tie("schema") }),
    optional({
      type: fc.constant("object"),
      properties: fc.dictionary(names, tie("schema")),
      required: fc.uniqueArray(names),
    }),
  ),
  value: fc.oneof(
    { maxDepth: 2 },
    scalars,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(names, tie("value")),
  ),
}));

it("accepts only what Ajv accepts and leaves unchanged", () => {
  const ajv = new Ajv({ strict: false, useDefaults: true, ownProperties: true, validateSchema: false });
  const values = fc.sample(value, { seed: 1, numRuns: 200 }).map((each) => JSON.stringify(each));
  const accepted = fc.sample(schema, { seed: 1, numRuns: 300 }).flatMap((each) => {
    const [validate, accepts] = [ajv.compile(each), quickCheck(each)];
    return values
      .filter((text) => accepts(JSON.parse(text)))
      .map((text) => {
        const copy = JSON.parse(text);
        return { schema: each, text, agrees: validate(copy) && JSON.stringify(copy) === text };
      });
  });
  expect(accepted.length).toBeGreaterThan(1000);
  expect(accepted.filter(({ agrees }) => !agrees)).toEqual([]);
});

it.each([{ pattern: "(" }, { type: "text" }, { enum: [] }, { properties: { a: { $ref: "#/b" } } }])(
  "leaves %j to Ajv",
  (other) => {
    expect(quickCheck(other)).toBeUndefined();
  },
);
