import { expect, it } from "vitest";
import { runCommand, runNode, scratchProject } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";

/** Every module that importing `specifier` loads, with the source of those that are files. */
async function modulesLoadedBy(specifier: string) {
  const cwd = scratchProject({
    "hooks.mjs": `import { writeSync } from "node:fs";
      export async function load(url, context, next) {
        const loaded = await next(url, context);
        writeSync(1, JSON.stringify({ url, orchestrates: /CommHub|SwarmAgent|conversationId/.test(loaded.source ?? "") }) + "\\n");
        return loaded;
      }`,
    "main.mjs": `import { register } from "node:module";
      register("./hooks.mjs", import.meta.url);
      await import("${specifier}");`,
  });
  const { stdout, code } = await runNode(["main.mjs"], { cwd });
  expect(code).toBe(0);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

it("is not loaded by swmlkit, and loads no other package itself", async () => {
  const [main, own] = await Promise.all(["swmlkit", "swmlkit/orchestration"].map(modulesLoadedBy));
  expect([main, own].map((modules) => modules.some((module) => module.orchestrates))).toEqual([false, true]);
  expect(own.filter(({ url }) => url.includes("node_modules"))).toEqual([]);
});

it("lets a process exit cleanly after workers have thrown, hung and failed late", async () => {
  const cwd = scratchProject({
    "main.mjs": `import { buildAgent, comm, CommHub, flow, SwarmAgent } from "swmlkit/orchestration";
      const lateFailures = [];
      const handlers = {
        bad: () => Promise.reject(new Error("down")),
        stuck: () => new Promise(() => {}),
        late: () => new Promise((_, reject) => lateFailures.push(reject)),
      };
      for (let n = 0; n < 20; n++) handlers["ok" + n] = (_, { signal }) => (signal.addEventListener("abort", () => {}), "yes");
      const [hub, swarm] = [new CommHub(), new SwarmAgent({ id: "swarm" })];
      for (const [id, handle] of Object.entries(handlers)) {
        hub.register(buildAgent({ id, handle }));
        swarm.addWorker(buildAgent({ id, handle }));
      }
      const input = comm("?", { ttl: 3_600_000 });
      const replies = await hub.broadcast(input, undefined, { timeoutMs: 20 });
      const vote = await swarm.execute({ type: "consensus", input, timeout: 20 });
      const joined = await flow().parallel("ask", handlers, { timeoutMs: 20 }).executeWithTimeout(input, 3_600_000);
      for (const fail of lateFailures) fail(new Error("late"));
      console.log(replies.filter((r) => r.success).length, vote.consensus, joined.content.split("\\n").length);
      console.log(process.getActiveResourcesInfo().includes("Timeout"));`,
  });
  expect(await runNode(["main.mjs"], { cwd })).toEqual({ code: 0, stdout: "20 yes 20\nfalse\n", stderr: "" });
});

it("types a tool's arguments, a task and a result", async () => {
  const source = `import { asTool, comm, CommHub, flow, SwarmAgent, tool } from "swmlkit/orchestration";
    const parameters = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] } as const;
    tool("t", "", parameters, ({ count }) => count.toFixed());
    asTool(flow(), { name: "t", description: "", input: ({ request }) => request.trim() });
    // @ts-expect-error: no such argument
    asTool(flow(), { name: "t", description: "", parameters, input: ({ request }) => request });
    // @ts-expect-error: a step must answer
    flow().step("idle", () => {});
    // @ts-expect-error: no such task type
    new SwarmAgent({ id: "s" }).execute({ type: "vote", input: comm("") });
    new CommHub().broadcast(comm("")).then((all) => all.map((result) => result.success && result.reply.content));`;
  expect(await compileErrors({ "main.ts": source })).toBe("");
});

it("answers the example's tool with two quotes of three", async () => {
  const call = "examples/supplier-quotes.ts --exec get_quotes --item bricks --quantity 10";
  const { code, stdout } = await runCommand("swaig-test", call.split(" "));
  expect(stdout).toContain(
    "Harbour quotes 120 dollars. Northside quotes 140 dollars. Uplands did not answer.",
  );
  expect(code).toBe(0);
});
