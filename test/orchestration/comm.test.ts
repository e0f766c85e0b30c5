import { randomBytes } from "node:crypto";
import { describe, expect, it, vi } from "vitest";
import {
  Comm,
  comm,
  CommRole,
  CommType,
  errorComm,
  Priority,
  quickComm,
  systemComm,
  ValidationException,
} from "../../runtime/orchestration/index.ts";
import { useSimulatedClock } from "./workers.ts";

useSimulatedClock();

const everything = {
  from: "caller",
  to: "desk",
  type: CommType.COMMAND,
  role: CommRole.TOOL,
  conversationId: "c1",
  thread: "t1",
  parentId: "p1",
  data: { order: { lines: [1, 2] } },
  media: [{ name: "scan.png", url: "https://example.com/scan.png", mimeType: "image/png" }],
  mentions: ["billing"],
  priority: Priority.HIGH,
  ttl: 60_000,
};

describe("Comm", () => {
  it("has defaults, and an id of its own", () => {
    const message = comm("Hi");
    expect(message).toMatchObject({
      content: "Hi",
      type: "text",
      role: "user",
      priority: "normal",
      encrypted: false,
      timestamp: Date.now(),
    });
    expect([message.data, message.media, message.mentions, message.isExpired()]).toEqual([{}, [], [], false]);
    expect(message.id).not.toBe(comm("Hi").id);
  });

  it("keeps every option, also through JSON", () => {
    const message = comm("Hi", everything);
    expect(message).toMatchObject({ ...everything, expiresAt: Date.now() + 60_000 });
    const json = JSON.parse(JSON.stringify(message));
    expect(new Comm(json.content, json)).toEqual(message);
  });

  it("cannot be changed, through itself or through what it was made from", () => {
    const data = { order: { lines: [1] } };
    const message = comm("Hi", { data });
    data.order.lines.push(2);
    expect(message.data).toEqual({ order: { lines: [1] } });
    expect(() => Object.assign(message, { content: "x" })).toThrow(TypeError);
    expect(() => (message.data as typeof data).order.lines.push(3)).toThrow(TypeError);
  });

  it("refuses content that is not text, data that loops and a negative lifetime", () => {
    const loop: Record<string, unknown> = {};
    loop.self = loop;
    expect(() => comm(5 as never)).toThrow("must be a string, not number");
    expect(() => comm("Hi", { data: loop })).toThrow(ValidationException);
    expect(() => comm("Hi").expires(-1)).toThrow("ttl must be a number of at least 0");
    expect(() => comm("Hi", { priority: "urgent" as never })).toThrow("low, normal, high, critical");
  });

  it("replies to the sender, inheriting thread, data, priority and expiry", () => {
    const request = comm("Hi", everything);
    vi.advanceTimersByTime(10);
    const { data, priority, expiresAt } = request;
    expect(request.reply("Hello")).toMatchObject({
      content: "Hello",
      from: "desk",
      to: "caller",
      role: "assistant",
      type: "text",
      parentId: request.id,
      thread: "t1",
      conversationId: "c1",
      data,
      priority,
      expiresAt,
    });
    const first = comm("Hi", { data: { a: 1 } });
    expect(first.reply("Hello", "me", { data: { b: 2 } })).toMatchObject({
      from: "me",
      thread: first.id,
      conversationId: first.id,
      data: { a: 1, b: 2 },
    });
  });

  it("returns changed copies", () => {
    const message = comm("Hi");
    expect(message.withData("a", 1).withData({ b: 2, c: 3 })).toEqual({
      ...message,
      data: { a: 1, b: 2, c: 3 },
    });
    expect(
      [message.critical(), message.highPriority(), message.lowPriority(), message].map((m) => m.priority),
    ).toEqual(["critical", "high", "low", "normal"]);
  });

  it("expires counting from when it is told to", () => {
    const old = comm("Hi");
    vi.advanceTimersByTime(500);
    const message = old.expires(100);
    vi.advanceTimersByTime(99);
    expect(message.isExpired()).toBe(false);
    vi.advanceTimersByTime(1);
    expect(message.isExpired()).toBe(true);
  });

  it("has quick constructors", () => {
    expect(quickComm("Hi", "a", "b", CommType.EVENT, CommRole.FUNCTION)).toMatchObject({
      from: "a",
      to: "b",
      type: "event",
      role: "function",
    });
    expect(systemComm("Up", "b")).toMatchObject({ content: "Up", to: "b", type: "system", role: "system" });
    expect(errorComm("Down", "b")).toMatchObject({ content: "Down", to: "b", type: "error" });
  });
});

describe("encryption", () => {
  const key = randomBytes(32);
  const secret = () => comm("card 4242", { ...everything, data: { due: new Date(5), pin: "pin-9876" } });

  it("hides all but the routing fields, and restores them exactly", () => {
    const message = secret();
    const sealed = message.encrypt(key);
    expect(sealed).toMatchObject({ id: message.id, to: "desk", priority: "high", encrypted: true });
    expect(JSON.stringify(sealed) + Buffer.from(sealed.content, "base64")).not.toMatch(
      /card 4242|pin-9876|scan\.png|billing/,
    );
    expect(sealed.content).not.toBe(message.encrypt(key).content);
    expect(sealed.decrypt(key)).toEqual(message);
    expect(sealed.critical().decrypt(key).content).toBe("card 4242");
  });

  it("refuses another key, altered content and content moved to another message", () => {
    const sealed = secret().encrypt(key);
    const bytes = Buffer.from(sealed.content, "base64");
    bytes[40] ^= 1;
    expect(() => sealed.decrypt(randomBytes(32))).toThrow("the key is wrong");
    expect(() => new Comm(bytes.toString("base64"), sealed).decrypt(key)).toThrow("altered");
    expect(() => new Comm(sealed.content, { ...sealed, id: "other" }).decrypt(key)).toThrow("altered");
  });

  it("names each misuse", () => {
    expect(() => secret().encrypt("password" as never)).toThrow("must be 32 bytes");
    expect(() => secret().decrypt(key)).toThrow("not encrypted");
    expect(() => secret().encrypt(key).encrypt(key)).toThrow("already encrypted");
    expect(() => secret().encrypt(key).withData("pin", 1)).toThrow("before encrypt()");
  });
});
