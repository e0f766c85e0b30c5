import { afterAll, expect, it } from "vitest";
import { MCPIntegration, ToolNotFoundException } from "../../runtime/orchestration/index.ts";
import { EVERYTHING } from "../mcp/servers.ts";

const mcp = new MCPIntegration({ command: EVERYTHING });
afterAll(() => mcp.close());

it("describes the reference server", async () => {
  expect(await mcp.health()).toEqual({ healthy: true, latencyMs: expect.any(Number) });
  expect(await mcp.getCapabilities()).toEqual(expect.arrayContaining(["echo", "get-sum"]));
  expect(await mcp.getParameterSchema("get-sum")).toMatchObject({ required: ["a", "b"] });
  await expect(mcp.getParameterSchema("get_sum")).rejects.toThrow(ToolNotFoundException);
});

it("takes input as arguments, or as the value of the one open parameter", async () => {
  expect(await mcp.process("echo", "hello")).toMatchObject({
    success: true,
    result: expect.stringContaining("hello"),
  });
  expect((await mcp.process("get-sum", { a: 20 }, { b: 22 })).result).toContain("42");
  expect((await mcp.process("get-sum", 20, { b: 22 })).result).toContain("42");
  await expect(mcp.process("get-sum", 20)).rejects.toThrow("open parameters are [a, b]");
});

it("reports a tool's failure, and gives up when its caller aborts", async () => {
  expect(await mcp.process("get-sum", { a: "x" })).toMatchObject({
    success: false,
    error: expect.stringMatching(/invalid/i),
  });
  const signal = AbortSignal.timeout(50);
  await expect(
    mcp.process("trigger-long-running-operation", { duration: 60 }, {}, { signal }),
  ).rejects.toMatchObject({ name: "TimeoutError" });
});

it("reports a server that is gone", async () => {
  const gone = new MCPIntegration({ command: [process.execPath, "-e", "process.exit(3)"] });
  expect(await gone.health()).toMatchObject({ healthy: false, error: expect.stringContaining("MCP server") });
  expect(await gone.process("echo", "hello")).toMatchObject({
    success: false,
    metadata: { kind: "unavailable" },
  });
  await gone.close();
});
