import { afterEach, describe, expect, it, vi } from "vitest";
import {
  AgentRegistry,
  buildAgent,
  calculatorTool,
  comm,
  Registry,
  tool,
  ToolNotFoundException,
  ToolRegistry,
} from "../../runtime/orchestration/index.ts";
import { never, says, throws } from "./workers.ts";

const named = (name: string, answer = name) => tool(name, "A tool", {}, () => answer);

afterEach(() => {
  ToolRegistry.clear();
  AgentRegistry.clear();
  vi.restoreAllMocks();
});

describe("buildAgent", () => {
  it("describes itself, and replies in its own name", async () => {
    const agent = buildAgent({ id: "echo", description: "Repeats", handle: ({ content }) => content });
    expect(agent).toMatchObject({ id: "echo", name: "echo", description: "Repeats", version: "1.0.0" });
    expect(await agent.process(comm("Hi", { from: "me" }))).toMatchObject({
      content: "Hi",
      from: "echo",
      to: "me",
    });
  });

  it("calls its own tools and registered ones, and no others", async () => {
    ToolRegistry.register(calculatorTool());
    ToolRegistry.register(named("stock", "12"), "shop");
    ToolRegistry.register(named("secret"));
    const agent = buildAgent({
      id: "clerk",
      tools: [named("inline"), "calculator", "shop::stock"],
      handle: async ({ content, data }, { callTool }) => (await callTool(content, data)).result,
    });
    const ask = async (name: string, data = {}) => (await agent.process(comm(name, { data }))).content;
    expect([await ask("inline"), await ask("stock"), await ask("calculator", { expression: "6*7" })]).toEqual(
      ["inline", "12", "42"],
    );
    await expect(ask("secret")).rejects.toThrow(ToolNotFoundException);
  });

  it("stops a tool when its caller aborts", async () => {
    const controller = new AbortController();
    let signal: AbortSignal | undefined;
    const stuck = tool(
      "stuck",
      "Hangs",
      {},
      (_args, _raw, context) => ((signal = context.signal), setImmediate(() => controller.abort()), never()),
    );
    const agent = buildAgent({
      id: "a",
      tools: [stuck],
      handle: async (_, { callTool }) => `${(await callTool("stuck")).success}`,
    });
    expect((await agent.process(comm(""), { signal: controller.signal })).content).toBe("false");
    expect(signal?.aborted).toBe(true);
  });

  it("names mistakes when it is built", () => {
    ToolRegistry.register(calculatorTool());
    expect(() => buildAgent({ id: "a", tools: ["calculater"], handle: never })).toThrow(
      'Tool not found: calculater. Did you mean "calculator"?',
    );
    expect(() => buildAgent({ id: "a", tools: [named("x"), named("x")], handle: never })).toThrow(
      "two tools named x",
    );
    expect(() => buildAgent({ id: "a" } as never)).toThrow("needs an id and a handle");
  });

  it("traces messages in debug mode, without their content", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    await says("quiet", "x").process(comm("secret"));
    await buildAgent({ id: "a", debugMode: true, handle: () => "secret" }).process(
      comm("secret", { id: "m1" }),
    );
    const failing = buildAgent({ id: "b", debugMode: true, debugPrefix: ">>", handle: throws("db").process });
    await expect(failing.process(comm("", { id: "m2" }))).rejects.toThrow("db is down");
    expect(log.mock.calls.map(([line]) => line.replace(/\d+ ms/, "N ms"))).toEqual([
      '[DEBUG] a "m1" in N ms: text reply',
      '>> b "m2" in N ms: threw "db is down"',
    ]);
  });
});

describe("registries", () => {
  it("keeps agents by id, the latest winning", () => {
    const [old, a, b] = [
      says("a", "old"),
      says("a", ""),
      buildAgent({ id: "b", name: "Billing", handle: never }),
    ];
    for (const agent of [old, a, b]) AgentRegistry.register(agent);
    expect([
      AgentRegistry.get("a"),
      AgentRegistry.get("x"),
      AgentRegistry.size(),
      AgentRegistry.list(),
    ]).toEqual([a, undefined, 2, [a, b]]);
    expect([
      AgentRegistry.findBy(({ id }) => id > "a"),
      AgentRegistry.findFirstBy(() => true),
      AgentRegistry.findByName("Billing"),
    ]).toEqual([[b], a, [b]]);
    expect([AgentRegistry.unregister("a"), AgentRegistry.unregister("a")]).toEqual([true, false]);
    AgentRegistry.clear();
    expect(AgentRegistry.size()).toBe(0);
  });

  it("creates a missing item once", () => {
    const registry = new Registry<{ id: string }>();
    const first = registry.getOrRegister("x", () => ({ id: "x" }));
    expect(registry.getOrRegister("x", () => ({ id: "x" }))).toBe(first);
  });

  it("keeps tools by namespace, falling back to the default one", () => {
    const [shared, own, other] = [
      ToolRegistry.register(named("find")),
      ToolRegistry.register(named("find"), "shop"),
      ToolRegistry.register(named("pay"), "shop"),
    ];
    expect(ToolRegistry.getTool("find", "shop")).toBe(own);
    expect(ToolRegistry.getTool("find", "bank")).toBe(shared);
    expect([ToolRegistry.getTool("pay"), ToolRegistry.getByNamespace("shop"), ToolRegistry.list()]).toEqual([
      undefined,
      [own, other],
      [shared, own, other],
    ]);
    expect([ToolRegistry.unregister("find", "shop"), ToolRegistry.unregister("find", "shop")]).toEqual([
      true,
      false,
    ]);
    expect(ToolRegistry.getTool("find", "shop")).toBe(shared);
    ToolRegistry.clear();
    expect(ToolRegistry.list()).toEqual([]);
  });
});
