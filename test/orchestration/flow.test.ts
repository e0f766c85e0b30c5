import { describe, expect, it, vi } from "vitest";
import {
  comm,
  errorComm,
  flow,
  ProcessingException,
  TimeoutException,
  type CommResult,
} from "../../runtime/orchestration/index.ts";
import { hangs, never, pause, says, settle, throws, useSimulatedClock } from "./workers.ts";

useSimulatedClock();

describe("steps", () => {
  it("chains functions, agents and other flows", async () => {
    const inner = flow().step("shout", ({ content }) => content.toUpperCase());
    const outer = flow({ name: "outer", description: "Greets" })
      .step("greet", says("greeter", "hello"))
      .step("inner", inner)
      .step("mark", (message) => message.withData("done", true));
    expect(await outer.execute(comm("go"))).toMatchObject({
      content: "HELLO",
      from: "shout",
      data: { done: true },
    });
    expect([outer.name, outer.description]).toEqual(["outer", "Greets"]);
  });

  it("leaves a flow as it was when another is built on it", async () => {
    const base = flow().step("a", () => "a");
    base.step("b", () => "b");
    expect((await base.execute(comm(""))).content).toBe("a");
  });

  it("branches", async () => {
    const isVip = async ({ data }) => data.vip === true;
    const either = flow().conditional("route", isVip, says("vip", "lounge"), () => "queue");
    expect((await either.execute(comm("", { data: { vip: true } }))).content).toBe("lounge");
    expect((await either.execute(comm(""))).content).toBe("queue");
    const input = comm("as is");
    expect(await flow().conditional("route", isVip, never).execute(input)).toBe(input);
  });

  it("ends at an error message", async () => {
    const stopped = flow()
      .step("check", () => errorComm("No stock"))
      .step("order", never);
    expect((await settle(stopped.execute(comm("")))).content).toBe("No stock");
  });

  it("names the step that failed, or that returned nothing", async () => {
    const error = await flow({ name: "quote" })
      .step("price", throws("pricing"))
      .execute(comm(""))
      .catch((e) => e);
    expect(error).toBeInstanceOf(ProcessingException);
    expect(error.message).toBe('Step "price" of "quote" failed: pricing is down');
    expect(error.cause.message).toBe("pricing is down");
    await expect(
      flow()
        .step("idle", (() => {}) as never)
        .execute(comm("")),
    ).rejects.toThrow('"idle" must return a Comm or a string');
  });

  it("gives failures to the error handler", async () => {
    const guarded = flow()
      .errorHandler((error, step, input) => `${step}/${error.message}/${input.content}`)
      .step("first", () => "one")
      .step("second", () => Promise.reject("bare"))
      .step("third", never);
    expect((await settle(guarded.execute(comm("")))).content).toBe("second/bare/one");
  });
});

describe("parallel", () => {
  it("keeps the answers of healthy branches when others throw, hang or answer late", async () => {
    let seen: readonly CommResult[] = [];
    let failLate!: (error: Error) => void;
    const branches = {
      a: says("a", "10", 50),
      b: throws("b"),
      c: hangs("c"),
      late: () => new Promise<string>((_, reject) => (failLate = reject)),
      d: () => "12",
      e: () => errorComm("Closed"),
    };
    const start = Date.now();
    const reply = await settle(flow().parallel("ask", branches).execute(comm("")));
    expect([reply.content, Date.now() - start]).toEqual(["a: 10\nd: 12", 5000]);
    failLate(new Error("too late"));

    await settle(
      flow()
        .parallel("ask", branches, { timeoutMs: 80, merge: (results) => ((seen = results), "") })
        .execute(comm("")),
    );
    expect(seen.map((r) => [r.agentId, r.success, r.durationMs])).toEqual([
      ["a", true, 50],
      ["b", false, 0],
      ["c", false, 80],
      ["late", false, 80],
      ["d", true, 0],
      ["e", false, 0],
    ]);
    expect(seen[2].error).toBeInstanceOf(TimeoutException);
  });

  it("stops waiting before the flow's deadline, so that later steps run", async () => {
    const quotes = flow()
      .parallel("ask", { quick: says("q", "10", 8000), slow: hangs("s") })
      .step("say", async ({ content }) => pause(500).then(() => `Best ${content}`));
    expect((await settle(quotes.executeWithTimeout(comm(""), 10_000)))?.content).toBe("Best quick: 10");
  });

  it("fails, with every reason, only when no branch answers", async () => {
    const hopeless = flow().parallel("ask", { a: throws("a"), b: hangs("b") }, { timeoutMs: 20 });
    await expect(settle(hopeless.execute(comm("")))).rejects.toThrow(
      "No branch answered (a: a is down; b: No answer within 20 ms)",
    );
    expect(() => flow().parallel("ask", {})).toThrow("at least one branch");
  });
});

describe("timeouts", () => {
  it("aborts the step in flight, and runs no later step, retry or error handler", async () => {
    let signal: AbortSignal | undefined;
    const later = vi.fn(() => "later");
    const slow = flow()
      .step("slow", (_, context) => ((signal = context.signal), pause(900, context).then(() => "x")))
      .step("later", later)
      .errorHandler(later)
      .withRetry(3, 0);
    expect(await settle(slow.executeWithTimeout(comm(""), 100))).toBeNull();
    expect(signal?.reason).toBeInstanceOf(TimeoutException);
    expect(later).not.toHaveBeenCalled();
  });

  it("ends on time when a step ignores its signal", async () => {
    const later = vi.fn(() => "later");
    const deaf = flow()
      .step("deaf", () => pause(900).then(() => "x"))
      .step("later", later);
    const start = Date.now();
    expect([await settle(deaf.executeWithTimeout(comm(""), 100)), Date.now() - start]).toEqual([null, 100]);
    await vi.runAllTimersAsync();
    expect(later).not.toHaveBeenCalled();
  });

  it("tells a caller's abort, and a step's own timeout, from running out of time", async () => {
    const controller = new AbortController();
    const running = flow()
      .step("hang", never)
      .executeWithTimeout(comm(""), Infinity, { signal: controller.signal });
    controller.abort(new Error("hung up"));
    await expect(running).rejects.toThrow("hung up");
    await expect(
      flow()
        .step("own", () => Promise.reject(new TimeoutException("db")))
        .executeWithTimeout(comm(""), 100),
    ).rejects.toThrow(ProcessingException);
    await expect(flow().executeWithTimeout(comm(""), Number.NaN)).rejects.toThrow("must be a number");
  });
});

describe("withRetry", () => {
  const failing = (times: number) => vi.fn(() => (times-- > 0 ? Promise.reject(new Error("busy")) : "ok"));

  it("repeats only the step that failed, with a fresh allowance for each", async () => {
    const [charge, ship, notify] = [failing(0), failing(3), failing(3)];
    const order = flow().step("charge", charge).step("ship", ship).step("notify", notify).withRetry();
    const start = Date.now();
    expect((await settle(order.execute(comm("")))).content).toBe("ok");
    expect([charge, ship, notify].map((step) => step.mock.calls.length)).toEqual([1, 4, 4]);
    expect(Date.now() - start).toBe(6000);
  });

  it("gives up after the last retry, or when the next would come too late", async () => {
    const step = failing(9);
    await expect(settle(flow().step("s", step).withRetry(2, 10).execute(comm("")))).rejects.toThrow("busy");
    expect(step).toHaveBeenCalledTimes(3);
    const polite = flow()
      .step("s", failing(9))
      .withRetry(5, 400)
      .errorHandler(() => "Sorry");
    expect((await settle(polite.executeWithTimeout(comm(""), 1000)))?.content).toBe("Sorry");
  });

  it("drops its timer when aborted between tries", async () => {
    const controller = new AbortController();
    const running = flow().step("s", failing(9)).withRetry().execute(comm(""), { signal: controller.signal });
    await vi.advanceTimersByTimeAsync(10);
    controller.abort(new Error("hung up"));
    await expect(running).rejects.toThrow("hung up");
  });
});
