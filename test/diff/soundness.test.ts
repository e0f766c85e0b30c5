import { expect, it } from "vitest";
import { diffModels } from "../../runtime/diff/diff.ts";
import { importSchema } from "../../runtime/model/import.ts";
import { mutants, picker, slotsOf } from "../support/mutations.ts";
import { sampleDocuments } from "../support/samples.ts";
import { closed, compileSchema, emittedSchema, tinySchema } from "../support/schemas.ts";

/** Set `SWMLKIT_MUTATIONS=100000` for the long run. */
const COUNT = Number(process.env.SWMLKIT_MUTATIONS ?? 4000) / 25;

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const [text, whole] = [{ type: "string" }, { type: "integer", minimum: 1, maximum: 100 }];
const steps = { type: "array", items: ref("Method") };

/** Every construct of the calling schema, in one small enough for Ajv to compile hundreds of times. */
const compact = tinySchema(
  {
    play: {
      oneOf: [
        closed({ url: ref("Url"), volume: ref("Amount") }, ["url"]),
        closed({ urls: { type: "array", items: ref("Url"), minItems: 1 }, volume: ref("Amount") }, ["urls"]),
      ],
    },
    cond: {
      type: "array",
      items: {
        oneOf: [
          closed({ when: text, then: steps, else: steps }, ["when", "then"]),
          closed({ else: steps }, ["else"]),
        ],
      },
    },
    sleep: { anyOf: [closed({ duration: ref("Amount") }, ["duration"]), whole, { enum: ["long", "short"] }] },
    params: {
      type: "object",
      properties: { on: { type: "boolean" }, model: { anyOf: [{ const: "small" }, text] } },
    },
    hints: {
      anyOf: [
        { type: "array", items: text, maxItems: 3 },
        { type: "array", items: whole },
      ],
    },
    tool: { anyOf: [text, { const: "hook" }].map((name) => closed({ name, type: ref("Type") }, ["name"])) },
  },
  {
    Url: { ...text, pattern: "^(say|https):" },
    Amount: {
      anyOf: [{ type: "number" }, { ...text, pattern: "^[\\$%]\\{.*\\}$" }],
      minimum: -40,
      maximum: 40,
    },
    Type: {
      oneOf: [
        closed({ type: { const: "list" }, items: ref("Type") }, ["type"]),
        closed({ type: { const: "text" }, least: whole }, ["type"]),
      ],
    },
  },
);

const EDITS = [
  (node, pick) => node.properties && delete node.properties[pick(Object.keys(node.properties))],
  (node, pick) =>
    node.properties && (node.properties[pick(["extra", "url", "on"])] = pick([text, whole, {}, false])),
  (node, pick) =>
    node.properties &&
    (node.required = [
      ...new Set([...(node.required ?? []), pick([...Object.keys(node.properties), "extra"])]),
    ]),
  (node) => node.required?.pop(),
  (node, pick) => node.type === "object" && (node.additionalProperties = pick([false, true, text])),
  (node, pick) => (node.anyOf ?? node.oneOf ?? node.enum)?.splice(pick([0, 1]), 1),
  (node, pick) =>
    (node.anyOf ?? node.oneOf)?.push(pick([text, whole, { type: "object" }, closed({ url: {} }, ["url"])])),
  (node) => node.anyOf && (node.oneOf = node.anyOf) && delete node.anyOf,
  (node, pick) =>
    node.type && (node.type = pick(["string", "integer", "number", "boolean", "array", "object"])),
  (node, pick) =>
    (node[pick(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])] = pick([-40, 1, 2, 40, 100])),
  (node, pick) =>
    (node[pick(["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"])] = pick([
      1, 2, 5,
    ])),
  (node, pick) => (node.pattern = pick(["^say", "o", ""])),
  (node, pick) => node.const && (node.const = pick(["list", "text", "other"])),
  (node) => (node.uniqueItems = true),
  (node, pick) => node.$ref && (node.$ref = pick([ref("Url"), ref("Amount"), ref("Type")]).$ref),
];

it.each([
  ["a compact calling schema", compact],
  ["the messaging schema", emittedSchema("messaging")],
])("finds a breaking change whenever a mutation of %s refuses a document", (_, schema) => {
  const pick = picker(11);
  const before = importSchema(schema);
  const samples = sampleDocuments(before, 500, 12);
  const documents = [...samples, ...mutants(samples, 1500, 13)].filter(compileSchema(schema));
  const outcomes = { broke: 0, harmless: 0, missed: [] };
  for (let tries = 0; tries < COUNT;) {
    const mutated = JSON.parse(JSON.stringify(schema));
    const nodes = slotsOf(mutated).filter(
      ({ holder, key }) => !/^(properties|\$defs|not)$/.test(key) && holder[key]?.constructor === Object,
    );
    const { holder, key, pointer } = pick(nodes);
    if (!pick(EDITS)(holder[key], pick)) continue;
    let after;
    try {
      after = importSchema(mutated);
    } catch {
      continue; // No longer a SWML schema, which the importer says.
    }
    tries++;
    if (after.dialect !== before.dialect) continue;
    const isBreaking = diffModels(before, after).some(({ level }) => level === "breaking");
    const accepts = compileSchema(mutated);
    if (documents.every((document) => accepts(document))) outcomes.harmless += Number(!isBreaking);
    else if (isBreaking) outcomes.broke++;
    else outcomes.missed.push(`${pointer} became ${JSON.stringify(holder[key])}`);
  }
  expect(outcomes.missed).toEqual([]);
  expect(Math.min(outcomes.broke, outcomes.harmless)).toBeGreaterThan(COUNT / 10);
});
