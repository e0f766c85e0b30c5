import { describe, expect, it } from "vitest";
import { evaluate } from "../../runtime/simulate/sandbox.ts";
import { isTame } from "../../runtime/simulate/tame.ts";
import { failsWith, say, simulate } from "./script.ts";

const run = (source, seed = 0) => evaluate({ source, names: "[]", now: 0, seed });

describe("the sandbox", () => {
  it.each([
    ["process.exit(1)", /process is not defined/],
    ["require('fs')", /require is not defined/],
    ["fetch('http://127.0.0.1:1')", /fetch is not defined/],
    ["[].map.constructor('return process')()", /process is not defined/],
    ["import('fs')", /promise/],
    ["(() => { while (true) {} })()", /150 ms/],
    ["(() => { for (;;) try { while (true) {} } catch {} })()", /150 ms/],
    ["/(a+)+$/.test('a'.repeat(60) + 'b')", /150 ms/],
    ["'a'.repeat(1e7).indexOf('a'.repeat(5e6) + 'b')", /150 ms/],
    ["new ArrayBuffer(1e9)", /32 MB/],
    ["((f) => f(f))((f) => f(f))", /stack/],
  ])("stops %s, and works afterwards", async (source, message) => {
    expect(await run(source)).toEqual({ error: expect.stringMatching(message) });
    expect(await run("6 * 7")).toMatchObject({ value: 42 });
  });

  it.each(["0", "new ArrayBuffer(4e6)", "null.x"])(
    "forgets all that an expression did before %s",
    async (last) => {
      await run(
        `globalThis.leak = 1, Object.prototype.more = 2, JSON.parse = String.prototype.trim = 0, ${last}`,
      );
      expect(await run("[typeof leak, typeof {}.more, ' a '.trim()]")).toMatchObject({
        value: ["undefined", "undefined", "a"],
      });
    },
  );

  it("gives random numbers that depend on the seed alone", async () => {
    const draw = async (seed) => (await run("[Math.random(), Math.random()]", seed)).value;
    const [first, again, other] = [await draw(1.8e12), await draw(1.8e12), await draw(1.8e12 + 1)];
    expect(again).toEqual(first);
    expect(new Set([...first, ...other].filter((number) => number >= 0 && number < 1)).size).toBe(4);
  });
});

describe("the way without a stopwatch", () => {
  it.each(["a == 'x; y()' && !(b[0].c >= 1.5)", "parseInt(a) * 2 > 5 ? a.toFixed(2) : call.from.slice(-4)"])(
    "takes %s",
    (source) => {
      expect(isTame(source, "[]")).toBe(true);
    },
  );

  // prettier-ignore
  it.each([
    "a = 1", "a += 1", "a >>= 1", "a &&= 1", "a ??= 1", "a++", "--a.b", "delete Math.PI", "new Array", "a => a", "7n * 7n", "a ** b",
    "a.repeat(9)", "a.b[0](1)", "(a.repeat)(9)", "a.repeat?.(9)", "a['repeat'](9)", "a`b`", "/a/", "'\\'' + f('')", "a // b",
  ])("does not take %s", (source) => { expect(isTame(source, "[]")).toBe(false); });

  it("leaves no names behind", async () => {
    expect(await evaluate({ source: "a + 1", names: '[["a",1]]', now: 0, seed: 0 })).toMatchObject({
      value: 2,
    });
    expect(await run("typeof a")).toMatchObject({ value: "undefined" });
  });
});

describe("runs", () => {
  it("keep apart when they overlap, even if some fail", async () => {
    const script = [
      { set: { n: "${n == 3 ? new ArrayBuffer(1e9) : (vars.n = 0, n * 2)}" } },
      say("${n + 1}"),
    ];
    const results = await Promise.all([1, 2, 3, 4, 3, 5].map((n) => simulate(script, { vars: { n } })));
    expect(results.map(({ heard }) => heard[0])).toEqual(["3", "5", undefined, "9", undefined, "11"]);
  });

  const loop = (...steps) => [{ label: "l" }, ...steps, { goto: { label: "l" } }];
  const execute = (dest) => ({ execute: { dest } });

  it.each([
    [
      "text that doubles",
      { main: [{ set: { x: "ab" } }, ...loop({ set: { x: "${x}${x}" } })] },
      /characters/,
    ],
    [
      "a list that doubles",
      { main: [{ set: { x: 1 } }, ...loop({ set: { x: ["${x}", "${x}"] } })] },
      /characters/,
    ],
    ["loops within loops", { main: loop(execute("a")), a: loop(execute("b")), b: loop() }, /10000 steps/],
    [
      "a value that nests ever deeper",
      { main: [{ set: { x: 1 } }, ...loop(execute("a"))], a: loop({ set: { x: [[[["${x}"]]]] } }) },
      /deep/,
    ],
  ])("end for %s", async (_title, sections, message) => {
    expect(await simulate(sections)).toMatchObject(failsWith("simulator_limit", message));
  });

  it("refuse a document that contains itself", async () => {
    const main = [];
    main.push({ cond: [{ when: "true", then: main }] });
    expect(await simulate(main)).toMatchObject(failsWith("relay_script_nested_too_deep"));
  });
});
