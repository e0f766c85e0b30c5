import { expect, it } from "vitest";
import {
  buildAgent,
  executeTool,
  randomTool,
  SpiceSerializer as json,
  SwarmAgent,
  ValidationException,
  VectorStore,
} from "../../runtime/orchestration/index.ts";

it("turns any value into JSON data", () => {
  const value = {
    tags: new Set(["ai"]),
    config: new Map([["timeout", 30]]),
    at: new Date(0),
    big: 2n ** 64n,
    far: Infinity,
    why: new RangeError("No"),
  };
  expect(json.toJsonMetadata(value)).toEqual({
    tags: ["ai"],
    config: { timeout: 30 },
    at: "1970-01-01T00:00:00.000Z",
    big: "18446744073709551616",
    far: "Infinity",
    why: { name: "RangeError", message: "No" },
  });
  expect([json.toJsonElement(undefined), json.toJsonObject(new Map([["a", [1]]]))]).toEqual([
    null,
    { a: [1] },
  ]);
  const loop: unknown[] = [];
  loop.push(loop);
  expect(() => json.toJsonElement(loop)).toThrow(ValidationException);
  expect(() => json.toJsonObject([])).toThrow("Expected an object");
});

it("takes an agent and its tools to JSON and back", async () => {
  const random = randomTool();
  const agent = buildAgent({ id: "dice", name: "Dice", version: "2.0.0", tools: [random], handle: () => "" });
  const descriptor = json.agentFromJson(JSON.parse(JSON.stringify(json.toJson(agent))));
  expect(descriptor).toMatchObject({
    id: "dice",
    name: "Dice",
    description: "",
    version: "2.0.0",
    tools: [{ title: "random" }],
  });

  const restored = json.agentToolFromJsonSchema(descriptor.tools[0], ({ max }) => `up to ${max}`);
  expect(json.toJson(restored)).toEqual({
    name: "random",
    description: random.description,
    parameters: random.schema,
  });
  expect((await executeTool(restored, { type: "number" })).result).toBe("up to 100");
  expect((await executeTool(restored, { type: "colour" })).success).toBe(false);
  expect(json.toJson(new SwarmAgent({ id: "panel" }))).toMatchObject({ id: "panel", tools: [] });
});

it("takes a vector store's configuration to JSON and back", () => {
  const config = { embeddingModel: "mini", dimension: 384 };
  expect(json.vectorStoreConfigFromJson(json.toJson(new VectorStore(config)))).toEqual(config);
});

it("names the field that is wrong", () => {
  expect(() => json.agentFromJson({ name: "x" })).toThrow('"id" must be a string');
  expect(() => json.agentFromJson({ id: "x", tools: {} })).toThrow('"tools" must be a list');
  expect(() => json.agentToolFromJsonSchema({ type: "object" }, () => "")).toThrow(
    '"title" must be a string',
  );
  expect(() => json.vectorStoreConfigFromJson({ dimension: "384" })).toThrow('"dimension"');
});

it("checks a JSON Schema", async () => {
  expect(await json.validateJsonSchema(json.toJsonSchema(randomTool()))).toEqual({ valid: true, errors: [] });
  for (const [schema, reason] of [
    [{ properties: { a: { type: "text" } } }, "/properties/a/type"],
    [{ $ref: "#/nowhere" }, "#/nowhere"],
    [7, "Expected an object"],
  ] as const) {
    expect(await json.validateJsonSchema(schema)).toMatchObject({
      valid: false,
      errors: expect.arrayContaining([expect.stringContaining(reason)]),
    });
  }
});
