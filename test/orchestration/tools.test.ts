import { describe, expect, it, onTestFinished, vi } from "vitest";
import { FunctionResult, ToolDefinition } from "../../runtime/index.ts";
import {
  calculatorTool,
  dateTimeTool,
  executeTool,
  randomTool,
  textProcessorTool,
  tool,
  ToolError,
} from "../../runtime/orchestration/index.ts";

async function answer(definition: ToolDefinition, args: object) {
  const { result, error } = await executeTool(definition, args);
  return error ?? result;
}

describe("tool", () => {
  const parameters = {
    type: "object",
    properties: { text: { type: "string" }, times: { type: "integer", default: 2 } },
    required: ["text"],
  } as const;
  const repeat = tool("repeat", "Repeats", parameters, ({ text, times }) =>
    new FunctionResult(text.repeat(times)).hangup(),
  );

  it("is the runtime's tool, with its checks, defaults and actions", async () => {
    expect(repeat).toBeInstanceOf(ToolDefinition);
    expect(await executeTool(repeat, { text: "a" })).toEqual({
      success: true,
      result: "aa",
      metadata: { actions: [{ hangup: true }] },
    });
    expect(await executeTool(repeat)).toMatchObject({
      success: false,
      error: expect.stringContaining("text is required"),
      metadata: { kind: "invalid-arguments" },
    });
  });

  it("passes on only the errors that are meant to be heard", async () => {
    const failing = (error: Error) => executeTool(tool("failing", "Fails", {}, () => Promise.reject(error)));
    expect((await failing(new ToolError("No such order."))).error).toBe("No such order.");
    const hidden = await failing(new Error("password=1"));
    expect(hidden.error).not.toContain("password");
    expect(hidden.metadata).toMatchObject({ cause: { message: "password=1" } });
  });
});

describe("built-in tools", () => {
  it("calculator answers with a bare number", async () => {
    expect(await answer(calculatorTool(), { expression: "1 / 8" })).toBe("0.125");
    expect(await answer(calculatorTool({ precision: 3 }), { expression: "2 / 3" })).toBe("0.667");
  });

  it.each([
    [{ operation: "now" }, "2026-01-01T00:30:00+01:00"],
    [{ operation: "current", timezone: "UTC" }, "2025-12-31T23:30:00Z"],
    [{ operation: "date" }, "2026-01-01"],
    [{ operation: "time" }, "00:30:00"],
    [{ operation: "timestamp" }, "1767223800000"],
    [{ operation: "format", format: "MMMM d" }, "January 1"],
    [{ operation: "format", format: "%Y" }, expect.stringContaining('cannot use "%Y"')],
  ])("datetime answers %j", async (args, expected) => {
    vi.setSystemTime("2025-12-31T23:30:00Z");
    onTestFinished(() => void vi.useRealTimers());
    expect(await answer(dateTimeTool({ timezone: "Europe/Paris" }), args)).toEqual(expected);
  });

  it.each([
    ["uppercase", "Straße", "STRASSE"],
    ["lowercase", "ÉTÉ", "été"],
    ["reverse", "ae\u0301👩🏽‍🚀🇫🇷🇩🇪", "🇩🇪🇫🇷👩🏽‍🚀e\u0301a"],
    ["wordcount", " It's 9 — well-known,\ntoo ", "4"],
    ["wordcount", "", "0"],
    ["sentiment", "Thanks, that was great", "positive"],
    ["sentiment", "It isn’t very good", "negative"],
    ["sentiment", "No, it was awful", "negative"],
    ["sentiment", "Order 12 please", "neutral"],
  ])("text_processor: %s of %j", async (operation, text, expected) => {
    expect(await answer(textProcessorTool(), { operation, text })).toBe(expected);
  });

  it("random draws every value in range, and no other", async () => {
    const random = randomTool();
    const draws = async (args: object) =>
      new Set(await Promise.all(Array.from({ length: 200 }, () => answer(random, args))));
    expect(await draws({ type: "number", min: -1, max: 1 })).toEqual(new Set(["-1", "0", "1"]));
    expect(await draws({ type: "choice", choices: "red, green,," })).toEqual(new Set(["red", "green"]));
    expect((await draws({ type: "uuid" })).size).toBe(200);
    expect(await answer(random, { type: "string", length: 12 })).toMatch(/^[A-Za-z\d]{12}$/);
    expect(await answer(random, { type: "number", min: 200 })).toBe("min (200) is above max (100).");
    expect(await answer(random, { type: "choice" })).toContain("Give the choices");
  });
});
