import { expect, it, onTestFinished, vi } from "vitest";
import { McpConnection, resultText } from "../../runtime/mcp/index.ts";
import { EVERYTHING, expectEnded, isRunning, UNRULY } from "./servers.ts";

function connect(command = UNRULY, extra = {}) {
  const connection = new McpConnection({ command, ...extra });
  onTestFinished(() => connection.close());
  const say = async (tool, args?, options?) => resultText(await connection.callTool(tool, args, options));
  return { connection, say };
}

it("lists and calls the tools of the reference server", async () => {
  const { connection, say } = connect(EVERYTHING);
  expect((await connection.listTools()).map((tool) => tool.name)).toContain("get-sum");
  expect(await say("get-sum", { a: 2, b: 3 })).toContain("5");
  expect(await say("get-tiny-image")).toContain("[image]");
});

it("reads every page of tools, and tells a failed tool from a refused request", async () => {
  const { connection } = connect();
  expect((await connection.listTools()).map((tool) => tool.name)).toContain("fork");
  expect(await connection.callTool("fail")).toMatchObject({ isError: true });
  await expect(connection.callTool("nope")).rejects.toMatchObject({ reason: "refused" });
});

it("passes arguments as they are, and no secrets", async () => {
  vi.stubEnv("SOME_SECRET", "hush");
  const { say } = connect([...UNRULY, "$HOME `id` 'a b'", ""], { env: { GIVEN: "yes" } });
  const seen = JSON.parse(await say("env"));
  expect(seen).toMatchObject({ GIVEN: "yes", argv: ["$HOME `id` 'a b'", ""] });
  expect(seen).not.toHaveProperty("SOME_SECRET");
});

it("keeps a server whose tool is slow, and replaces one that dies or freezes", async () => {
  const { say } = connect();
  await say("count");
  await expect(say("slow", {}, { timeoutMs: 100 })).rejects.toMatchObject({ reason: "timeout" });
  expect(await say("count")).toBe("2");

  await expect(say("die")).rejects.toThrow("The MCP server ended with SIGKILL.");
  expect(await say("count")).toBe("1");

  const frozen = Number(await say("pid"));
  await expect(say("freeze", {}, { timeoutMs: 100 })).rejects.toMatchObject({ reason: "timeout" });
  expect(await say("count")).toBe("1");
  expect(isRunning(frozen)).toBe(false);
});

it("ends grandchildren too, and stays closed", async () => {
  const { connection, say } = connect();
  const pids = [Number(await say("pid")), Number(await say("fork"))];
  expect(pids.every(isRunning)).toBe(true);
  await connection.close();
  await expectEnded(...pids);
  await expect(say("pid")).rejects.toThrow("closed");
});

it("says why a server did not start", async () => {
  await expect(connect(["no-such-program"]).say("x")).rejects.toThrow("was not found (no-such-program)");
  await expect(connect(UNRULY, { cwd: "/no/such" }).say("x")).rejects.toThrow("could not start in /no/such");
  await expect(connect(["sleep", "60"]).say("x", {}, { timeoutMs: 50 })).rejects.toThrow("in time");
});
