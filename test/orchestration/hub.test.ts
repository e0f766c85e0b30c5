import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import {
  AgentNotFoundException,
  buildAgent,
  comm,
  CommHub,
  errorComm,
  Priority,
  QueueFullException,
  TimeoutException,
} from "../../runtime/orchestration/index.ts";
import { hangs, pause, says, settle, throws, useSimulatedClock } from "./workers.ts";

useSimulatedClock();

/** A hub whose one agent takes 10 ms over each message, one at a time. */
function busyDesk(queueLimit = 1000) {
  const handled: string[] = [];
  const desk = buildAgent({
    id: "desk",
    handle: ({ content }) => (handled.push(content), pause(10).then(() => content)),
  });
  return { handled, hub: new CommHub().register(desk, { concurrency: 1, queueLimit }) };
}

describe("send", () => {
  it("returns the reply of the named or addressed agent", async () => {
    const hub = new CommHub().register(says("a", "from a")).register(says("b", "from b"));
    expect(await hub.send(comm("Hi", { from: "me" }), "a")).toMatchObject({
      content: "from a",
      from: "a",
      to: "me",
    });
    expect((await hub.send(comm("Hi", { to: "b" }))).content).toBe("from b");
  });

  it("rejects for an unknown or missing recipient, and with what an agent throws", async () => {
    const hub = new CommHub().register(throws("billing"));
    await expect(hub.send(comm(""), "biling")).rejects.toThrow(
      'Agent not found: biling. Did you mean "billing"?',
    );
    await expect(hub.send(comm(""))).rejects.toThrow("has no `to`");
    await expect(hub.send(comm(""), "billing")).rejects.toThrow("billing is down");
  });

  it("delivers waiting messages by priority, and in order within one", async () => {
    const ranks = Object.values(Priority);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...ranks), { maxLength: 20 }), async (priorities) => {
        const { hub, handled } = busyDesk();
        const waiting = priorities.map((priority, index) => comm(`${index}`, { priority }));
        await settle(Promise.all([comm("first"), ...waiting].map((message) => hub.send(message, "desk"))));
        const expected = waiting.toSorted((a, b) => ranks.indexOf(b.priority) - ranks.indexOf(a.priority));
        expect(handled).toEqual(["first", ...expected.map((message) => message.content)]);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("never delivers a message that has expired, before or while waiting", async () => {
    const { hub, handled } = busyDesk();
    await expect(hub.send(comm("stale", { ttl: 0 }), "desk")).rejects.toThrow(TimeoutException);
    const messages = [
      comm("first"),
      comm("brief", { ttl: 5 }),
      comm("patient", { ttl: 1e6 }),
      comm("lasting", { ttl: 2 ** 40 }),
    ];
    const results = await settle(Promise.allSettled(messages.map((message) => hub.send(message, "desk"))));
    expect(results[1]).toMatchObject({ reason: { message: expect.stringContaining("expired before") } });
    expect(handled).toEqual(["first", "patient", "lasting"]);
  });

  it("pushes back when the queue is full, and accepts again once it drains", async () => {
    const { hub, handled } = busyDesk(2);
    const accepted = ["1", "2", "3"].map((text) => hub.send(comm(text), "desk"));
    await expect(hub.send(comm("4"), "desk")).rejects.toThrow(QueueFullException);
    expect(hub.getAnalytics().queueSize).toBe(2);
    await settle(Promise.all(accepted));
    await settle(hub.send(comm("5"), "desk"));
    expect(handled).toEqual(["1", "2", "3", "5"]);
  });

  it("frees the slot and the queue of sends that time out", async () => {
    const hub = new CommHub({ concurrency: 1 }).register(hangs("desk"));
    const running = hub.send(comm(""), "desk", { timeoutMs: 100 }).catch((error) => error);
    await expect(settle(hub.send(comm(""), "desk", { timeoutMs: 50 }))).rejects.toThrow(
      "No answer within 50 ms",
    );
    expect(hub.getAnalytics().queueSize).toBe(0);
    const next = hub.send(comm(""), "desk");
    hub.register(says("desk", "replaced"));
    expect((await settle(next)).content).toBe("replaced");
    expect(await running).toBeInstanceOf(TimeoutException);
  });

  it("lets an agent send through the hub, even to itself", async () => {
    const hub: CommHub = new CommHub().register(
      buildAgent({
        id: "count",
        handle: ({ content }) => (content === "0" ? "liftoff" : hub.send(comm(`${+content - 1}`), "count")),
      }),
    );
    expect((await hub.send(comm("3"), "count")).content).toBe("liftoff");
  });
});

describe("broadcast", () => {
  it("reports on each agent but the sender, whatever the others do", async () => {
    const hub = new CommHub();
    for (const agent of [
      says("ok", "yes", 10),
      throws("bad"),
      hangs("stuck"),
      says("late", "no", 9000),
      says("me", ""),
    ])
      hub.register(agent);
    const results = await settle(hub.broadcast(comm("Ready?", { from: "me" })));
    expect(results.map((r) => [r.agentId, r.reply?.content ?? (r.error as Error).name])).toEqual([
      ["ok", "yes"],
      ["bad", "Error"],
      ["stuck", "TimeoutException"],
      ["late", "TimeoutException"],
    ]);
    const chosen = await settle(hub.broadcast(comm("Ready?"), ["ok", "ghost"], { timeoutMs: 20 }));
    expect(chosen.map((r) => r.success)).toEqual([true, false]);
    expect(chosen[1].error).toBeInstanceOf(AgentNotFoundException);
  });
});

describe("records", () => {
  it("keeps only the latest history, oldest first", async () => {
    const echo = buildAgent({ id: "echo", handle: ({ content }) => `re ${content}` });
    const [hub, forgetful] = [5, 0].map((historyLimit) => new CommHub({ historyLimit }).register(echo));
    for (const text of "abcd")
      await Promise.all([hub, forgetful].map((each) => each.send(comm(text), "echo")));
    expect(hub.history().map((m) => m.content)).toEqual(["re b", "c", "re c", "d", "re d"]);
    expect(hub.history(2).map((m) => m.content)).toEqual(["d", "re d"]);
    expect([hub.history(0), forgetful.history()]).toEqual([[], []]);
  });

  it("measures its analytics", async () => {
    const hub = new CommHub()
      .register(says("ok", ""))
      .register(throws("bad"))
      .register(buildAgent({ id: "no", handle: () => errorComm("No") }));
    expect(hub.getAnalytics()).toMatchObject({ messageRate: 0, errorRate: 0 });
    await Promise.allSettled(["ok", "ok", "ok", "bad", "no", "ghost"].map((id) => hub.send(comm(""), id)));
    vi.advanceTimersByTime(2000);
    expect(hub.getAnalytics()).toEqual({
      totalComms: 6,
      activeAgents: 3,
      messageRate: 3,
      queueSize: 0,
      errorRate: 0.5,
    });
  });

  it("on reset finishes what runs, refuses what waits and forgets the rest", async () => {
    const { hub } = busyDesk();
    const sends = Promise.allSettled(["1", "2"].map((text) => hub.send(comm(text), "desk")));
    expect(hub.agents().map((agent) => agent.id)).toEqual(["desk"]);
    hub.reset();
    expect(await settle(sends)).toMatchObject([
      { value: { content: "1" } },
      { reason: expect.any(AgentNotFoundException) },
    ]);
    expect([hub.agents(), hub.history(), hub.getAnalytics().totalComms, hub.unregister("desk")]).toEqual([
      [],
      [],
      0,
      false,
    ]);
  });

  it("refuses limits that cannot work", () => {
    expect(() => new CommHub({ concurrency: 0 })).toThrow("concurrency must be a number of at least 1");
  });
});
