import { expect, it } from "vitest";
import { z } from "zod";
import { FunctionResult, ToolError } from "../../runtime/index.ts";
import {
  asTool,
  buildAgent,
  comm,
  errorComm,
  executeTool,
  flow,
  SwarmAgent,
  type Comm,
} from "../../runtime/orchestration/index.ts";
import { runTool } from "../../runtime/tools/run-tool.ts";
import { hangs, never, says, settle, throws, useSimulatedClock } from "./workers.ts";

useSimulatedClock();

const about = { name: "ask", description: "Asks" };

it("gives the target the arguments, the call's id and the deadline", async () => {
  const seen: [Comm, number | undefined][] = [];
  const agent = buildAgent({
    id: "spy",
    handle: (message, { deadline }) => (seen.push([message, deadline]), "ok"),
  });
  await runTool(asTool(agent, about), { request: "two bolts" }, { call_id: "call-1" });
  await runTool(asTool(agent, { ...about, parameters: z.object({ count: z.number() }), timeoutMs: 700 }), {
    count: 2,
  });
  expect(seen).toMatchObject([
    [
      { content: "two bolts", data: { request: "two bolts" }, conversationId: "call-1" },
      performance.now() + 5000,
    ],
    [{ content: '{"count":2}', data: { count: 2 } }, performance.now() + 700],
  ]);
});

it("shapes its input and output, and keeps the other fields of a tool", async () => {
  const shaped = asTool(flow(), {
    ...about,
    fillers: { default: ["One moment"] },
    input: ({ request }) => comm(request.toUpperCase()),
    output: (reply) => new FunctionResult(reply.content).hangup(),
  });
  expect((await runTool(shaped, { request: "bye" })).toJSON()).toEqual({
    response: "BYE",
    action: [{ hangup: true }],
  });
  expect(shaped.toSwaigFunction().fillers).toEqual({ default: ["One moment"] });
});

it("lets a swarm answer with what it has before the tool's time is up", async () => {
  const swarm = new SwarmAgent({ id: "panel" }).addWorker(says("a", "yes", 50)).addWorker(hangs("b"));
  const definition = asTool(swarm, { ...about, timeoutMs: 1000 });
  await definition.prepare();
  const start = Date.now();
  expect([(await settle(executeTool(definition, { request: "?" }))).result, Date.now() - start]).toEqual([
    "yes",
    900,
  ]);
});

it("aborts a flow that overruns", async () => {
  let signal: AbortSignal | undefined;
  const definition = asTool(
    flow().step("hang", (_, context) => ((signal = context.signal), never())),
    about,
  );
  await definition.prepare();
  expect(await settle(executeTool(definition, { request: "?" }))).toMatchObject({
    metadata: { kind: "timeout" },
  });
  expect(signal?.aborted).toBe(true);
});

it("tells the model an error reply, but not an exception", async () => {
  const errorOf = async (target) => (await executeTool(asTool(target, about), { request: "?" })).error;
  expect(await errorOf(flow().step("check", () => errorComm("Out of stock.")))).toBe("Out of stock.");
  expect(await errorOf(throws("database"))).toMatch(/^The function failed/);
});

it("logs the failures that a flow survives", async () => {
  const logged = [];
  const broken = () => Promise.reject(new Error("Down"));
  const asking = flow()
    .parallel("ask", { good: () => "1", bad: broken })
    .step("save", broken)
    .errorHandler(() => "Sorry");
  const log = (_level, _event, { part, cause }) => logged.push(`${part}: ${cause.message}`);
  await runTool(asTool(asking, about), { request: "x" }, {}, { log });
  expect(logged).toEqual(["bad: Down", "save: Down"]);
});

it("tells the model a step's ToolError", async () => {
  const refusing = flow().step("find", () => Promise.reject(new ToolError("No such part")));
  expect((await runTool(asTool(refusing, about), { request: "x" })).toMap()).toEqual({
    response: "No such part",
  });
});
