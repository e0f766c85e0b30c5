import { describe, expect, it } from "vitest";
import { z } from "zod";
import { FunctionResult } from "../../runtime/index.ts";
import { runTool, ToolDefinition, ToolError } from "../../runtime/tools/index.ts";

const tool = (parameters, handler = (args) => JSON.stringify(args), options = {}) =>
  new ToolDefinition({ name: "t", description: "T", parameters, handler, ...options });
const reply = async (...args) => (await runTool(...args)).toMap();

describe.each([
  [
    "JSON Schema",
    {
      type: "object",
      properties: {
        city: { type: "string" },
        days: { type: "integer", minimum: 1, default: 3 },
        units: { type: "string", enum: ["c", "f"] },
        note: { type: ["string", "null"] },
      },
      required: ["city"],
    },
  ],
  [
    "Zod",
    z.object({
      city: z.string(),
      days: z.int().min(1).default(3),
      units: z.enum(["c", "f"]).optional(),
      note: z.string().nullish(),
    }),
  ],
])("arguments described in %s", (_title, parameters) => {
  it("get their defaults, and lose a null that stands for nothing", async () => {
    const { response } = await reply(tool(parameters), { city: "Oslo", units: null, note: null });
    expect(JSON.parse(response)).toEqual({ city: "Oslo", days: 3, note: null });
  });

  it("are all corrected at once, before the handler runs", async () => {
    const result = await runTool(
      tool(parameters, () => expect.unreachable()),
      { days: 0, units: "k" },
    );
    expect(result.kind).toBe("invalid-arguments");
    expect(result.getResponse()).toMatch(/city.*days.*1.*units.*"c".*"f"/);
  });
});

describe("parameters on the wire", () => {
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });

  it.each([
    [
      { type: "integer", minimum: 1, description: "N" },
      { type: "integer", minimum: 1, description: "N" },
    ],
    [
      { type: ["string", "null"], title: "X" },
      { type: "string", nullable: true },
    ],
    [
      { type: "array", maxItems: 2, description: "L" },
      { type: "array", items: { type: "string" }, description: "L (maxItems: 2)" },
    ],
    [
      { type: "string", const: "a" },
      { type: "string", enum: ["a"] },
    ],
    [
      { anyOf: [{ type: "string" }, { type: "number" }], description: "V" },
      {
        anyOf: [
          { type: "string", description: "V" },
          { type: "number", description: "V" },
        ],
      },
    ],
    [
      { type: "object", properties: {}, additionalProperties: false },
      { type: "object", properties: {} },
    ],
    [
      { $ref: "#/$defs/id", description: "I" },
      { type: "integer", description: "I" },
    ],
  ])("turns %j into what SWML allows", (x, expected) => {
    const parameters = {
      type: "object",
      properties: { x },
      $defs: { id: { type: "integer" } },
      additionalProperties: false,
    };
    expect(tool(parameters).toSwaigFunction().parameters).toEqual({
      type: "object",
      properties: { x: expected },
    });
  });

  it("ends a recursive schema, and still enforces all of it", async () => {
    const recursive = tool(z.object({ tree }));
    expect(JSON.stringify(recursive.toSwaigFunction())).not.toContain("$ref");
    expect((await reply(recursive, { tree: { children: [{ children: 1 }] } })).response).toContain(
      "tree.children.0.children",
    );
  });

  it("enforces a keyword that the wire lacks", async () => {
    const strict = tool({ type: "object", properties: {}, additionalProperties: false });
    expect((await reply(strict, { extra: 1 })).response).toContain("extra is not a parameter");
  });

  it.each([
    [{ city: { type: "string" } }, /type: "object", properties/],
    [{ type: "object", properties: { city: { type: "text" } } }, /parameters\.city has the type "text"/],
    [{ type: "object", properties: { city: "string" } }, /parameters\.city must be a schema/],
    [{ type: "object", properties: { city: { type: "string", descripton: "C" } } }, /"description"/],
    [{ type: "object", properties: { city: { type: "string", required: true } } }, /belongs on the object/],
    [{ type: "object", properties: {}, requried: [] }, /"required"/],
    [{ type: "object", properties: {}, required: ["city"] }, /"city", which is not among/],
    [z.string(), /type "object"/],
  ])("refuses %j", (parameters, message) => expect(() => tool(parameters)).toThrow(message));
});

describe("a handler", () => {
  const hangup = [{ hangup: true }];

  it.each([
    ["a result", new FunctionResult("Hi").hangup(), { response: "Hi", action: hangup }],
    ["a string", "Hi", { response: "Hi" }],
    ["nothing", undefined, { response: "Done." }],
    [
      "a plain reply",
      { response: "Hi", action: hangup, post_process: true },
      { response: "Hi", action: hangup, post_process: true },
    ],
    ["one plain action", { action: hangup[0] }, { action: hangup }],
    ["data", { degrees: 4, action: "none" }, { response: '{"degrees":4,"action":"none"}' }],
    ["zero", 0, { response: "0" }],
  ])("may return %s", async (_title, returned, expected) => {
    expect(
      await reply(
        tool({}, () => returned),
        {},
      ),
    ).toEqual(expected);
    expect(
      await reply(
        tool({}, async () => returned),
        {},
      ),
    ).toEqual(expected);
  });

  it("speaks to the model only through a ToolError", async () => {
    const throwing = (error) =>
      tool({}, () => {
        throw error;
      });
    expect(await reply(throwing(new ToolError("No such order")), {})).toEqual({ response: "No such order" });
    expect((await reply(throwing(new Error("secret")), {})).response).toBe(
      "The function failed. Tell the caller that this did not work.",
    );
  });

  it("that hangs is given up on and aborted, and may fail afterwards", async () => {
    let reason;
    const hang = (_args, _raw, { signal }) =>
      new Promise((_, reject) => signal.addEventListener("abort", () => reject((reason = signal.reason))));
    expect((await runTool(tool({}, hang, { timeoutMs: 20 }), {})).kind).toBe("timeout");
    expect(reason.name).toBe("TimeoutError");
  });

  it("is aborted by the caller's signal", async () => {
    const controller = new AbortController();
    let context;
    const hang = (_args, _raw, given) =>
      new Promise(() => setImmediate(() => ((context = given), controller.abort())));
    expect((await runTool(tool({}, hang), {}, {}, { signal: controller.signal })).kind).toBe("error");
    expect(context.signal.aborted).toBe(true);
  });
});

it("takes every price as a multiple of 0.01", async () => {
  const priced = tool(
    { type: "object", properties: { price: { type: "number", multipleOf: 0.01 } } },
    () => "ok",
  );
  for (let cents = 1; cents < 2000; cents += 7)
    expect(await reply(priced, { price: cents / 100 })).toEqual({ response: "ok" });
  expect((await reply(priced, { price: 0.015 })).response).toContain("multiple of 0.01");
});

it("takes a nested null for a field left out", async () => {
  const item = { type: "object", properties: { note: { type: "string" } } };
  const listed = tool({ type: "object", properties: { items: { type: "array", items: item } } });
  expect(await reply(listed, { items: [{ note: null }] })).toEqual({ response: '{"items":[{}]}' });
});

it("reads a tuple of draft 2020-12", async () => {
  const pair = { type: "array", prefixItems: [{ type: "string" }, { type: "number" }], items: false };
  const paired = tool({ type: "object", properties: { pair } });
  expect(await reply(paired, { pair: ["a", 1] })).toEqual({ response: '{"pair":["a",1]}' });
  expect((await reply(paired, { pair: [1, 1] })).response).toContain("pair.0 must be string");
});
