import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isCallingDocument } from "../../generated/calling/guards.ts";
import { isMessagingDocument } from "../../generated/messaging/guards.ts";
import { modelOf } from "../../runtime/model/embedded.ts";
import { allShapes } from "../../runtime/model/navigate.ts";
import { LIMITS } from "../../runtime/source/limits.ts";
import { canonicalise } from "../../runtime/validate/canonical.ts";
import { fixText } from "../../runtime/validate/fix/fix-text.ts";
import { isEveryday, syntaxProblem } from "../../runtime/validate/javascript.ts";
import { validateText } from "../../runtime/validate/validate-text.ts";
import { validate } from "../../runtime/validate/validate.ts";
import { actingTool, rulesOf, say, script, step, stepped, yamlScript } from "./documents.ts";

const nest = (levels: number, leaf: unknown) => {
  let steps = [leaf];
  for (let level = 0; level < levels; level++)
    steps = [{ cond: [{ when: "x", then: [say("a")] }, { else: steps }] }];
  return script(steps);
};

describe("past a limit", () => {
  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

  it.each([
    ["a long text", "limit/size", `a: ${"x".repeat(LIMITS.characters)}`],
    ["many values", "limit/size", `[${"0,".repeat(LIMITS.values)}0]`],
    [
      "a long string behind many aliases",
      "limit/size",
      `a: &a ${"x".repeat(100_000)}\nb: [${"*a,".repeat(100)}]`,
    ],
    ["a huge key", "limit/path", `{"${"k".repeat(LIMITS.path + 1)}": 1}`],
    ["deep JSON", "limit/depth", "[".repeat(200_000) + "]".repeat(200_000)],
    ["deep, unclosed JSON", "limit/depth", '{"a":'.repeat(200_000)],
    ["deep flow YAML", "limit/depth", `a: ${"[".repeat(200_000)}`],
    ["deep block YAML", "limit/depth", `${"- ".repeat(200_000)}a`],
    ["an alias inside its own anchor", "limit/depth", "a: &a [*a]"],
    ["aliases that double", "limit/aliases", `a0: &a0 [x]\n${bomb}`],
  ])("%s gives %s", (_name, rule, text) => {
    expect(validateText(text)).toMatchObject({
      valid: false,
      diagnostics: [{ rule, line: expect.any(Number) }],
    });
  });

  it("stops listing problems", () => {
    const rules = rulesOf(script(Array.from({ length: 2 * LIMITS.diagnostics }, () => "answer")));
    expect(rules.slice(LIMITS.diagnostics - 1)).toEqual(["schema/shorthand", "limit/diagnostics"]);
  });

  it("refuses cyclic, deep and doubling objects", () => {
    const cyclic = script([]);
    cyclic.sections.main.push({ cond: [{ else: cyclic.sections.main }] }, cyclic);
    let doubling: unknown[] = [];
    for (let level = 0; level < 60; level++) doubling = [doubling, doubling];
    expect(rulesOf(cyclic)).toEqual(["limit/depth"]);
    expect(rulesOf(nest(50_000, say("a")))).toEqual(["limit/depth"]);
    expect(rulesOf(script(doubling))).toEqual(["limit/size"]);
    expect(canonicalise(cyclic)).toBe(cyclic);
  });
});

describe("within the limits", () => {
  it("finds one mistake at the greatest depth", () => {
    const document = nest(LIMITS.depth / 4 - 2, { hangupp: {} });
    expect(validateText(JSON.stringify(document)).diagnostics).toMatchObject([{ suggestion: "hangup" }]);
    expect(validateText(`# YAML\n${JSON.stringify(document)}`).diagnostics).toMatchObject([
      { suggestion: "hangup" },
    ]);
  });

  it("takes thousands of keys and aliases", () => {
    const cases = Array.from({ length: 5000 }, (_, n) => `      c${n}: *bye`);
    const text = yamlScript(
      "- switch:",
      "    variable: x",
      "    default: &bye [hangup: {}]",
      "    case:",
      ...cases,
    );
    expect(validateText(text).diagnostics).toEqual([]);
  });
});

describe("on any input", () => {
  const words = allShapes(modelOf("calling")).flatMap((shape) =>
    shape.kind === "object" ? Object.keys(shape.fields) : [],
  );
  const key = fc.constantFrom(...words, "reply", "constructor", "__proto__", "");
  const odd = fc.constantFrom(
    undefined,
    null,
    NaN,
    1n,
    Symbol.iterator,
    () => 1,
    new Date(0),
    "true",
    "${",
    "${a +}",
    "next",
  );
  const { junk } = fc.letrec((tie) => ({
    junk: fc.oneof(
      { maxDepth: 3 },
      odd,
      key,
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("junk"), { maxLength: 2 }),
      fc.dictionary(key, tie("junk"), { maxKeys: 2 }),
    ),
  }));
  const gather_info = { questions: [{ key: "k", question: "Which?" }] };
  const seeds = [
    nest(2, { goto: { label: "a", when: "x" } }),
    script([{ label: "a" }, { execute: { dest: "b", result: { case: { 1: [say("${a}")] } } } }], {
      b: [{ hangup: {} }],
    }),
    script([{ reply: { switch: { variable: "message.body", case: { a: "b" } } } }]),
    stepped(
      { default: { steps: [step("a", { functions: ["act"], valid_steps: ["a"], gather_info })] } },
      {
        functions: [
          actingTool({ SWML: script([{ connect: { to: "+15555550100" } }]) }, { change_step: "a" }),
        ],
      },
    ),
  ];
  const slots = (value: unknown): [Record<string, unknown>, string][] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([name, member]) => [[value, name] as never, ...slots(member)])
      : [];
  const damaged = fc
    .tuple(fc.constantFrom(...seeds), fc.nat(), fc.option(key), junk)
    .map(([seed, at, name, value]) => {
      const document = JSON.parse(JSON.stringify(seed));
      const all = slots(document);
      const [holder, own] = all[at % all.length]!;
      holder[at % 3 === 0 && name !== null && name !== "__proto__" && !Array.isArray(holder) ? name : own] =
        value;
      return document;
    });

  it("validate never throws, and has no schema error where the guard accepts", () => {
    let accepted = 0;
    fc.assert(
      fc.property(fc.oneof({ arbitrary: damaged, weight: 9 }, { arbitrary: junk, weight: 1 }), (document) => {
        const guards = { calling: isCallingDocument, messaging: isMessagingDocument };
        canonicalise(document);
        for (const dialect of ["calling", "messaging"] as const) {
          const { diagnostics } = validate(document, { dialect });
          const errors = diagnostics.filter(
            ({ rule, severity }) => rule.startsWith("schema/") && severity === "error",
          );
          const accepts = guards[dialect](document);
          accepted += Number(accepts);
          expect(accepts ? errors : []).toEqual([]);
          expect(accepts || diagnostics.length > 0).toBe(true);
        }
      }),
      { seed: 3, numRuns: 2000 },
    );
    expect(accepted).toBeGreaterThan(100);
  });

  it("validateText and fixText never throw", () => {
    const pieces = [
      "{",
      "}",
      "[",
      "]",
      '"',
      "'",
      ":",
      ": ",
      ",",
      "- ",
      "? ",
      "\n",
      "\n  ",
      "\r",
      "\t",
      "#",
      "//",
      "&a ",
      "*a",
      "<<: ",
      "!t ",
      "|",
      "---\n",
      "\\",
      "answer",
      "play",
      "1",
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(fc.constantFrom("", '{"sections":', "sections:\n main:\n - "), texts, (start, rest) => {
        fixText(start + rest);
        for (const { line, column } of validateText(start + rest).diagnostics)
          expect(Math.min(line!, column!)).toBeGreaterThan(0);
      }),
      { seed: 3, numRuns: 2500 },
    );
  });

  it("skips the JavaScript parser only for what it would accept", () => {
    const pieces = [
      "a",
      "in",
      "new",
      "1",
      "01",
      ".",
      ".b",
      "[0]",
      "()",
      "('x', 1)",
      "'x'",
      " ",
      "!",
      "==",
      "=",
      "+",
      "-",
      "*",
      "/",
      "&&",
      "<",
      " ? ",
      " : ",
    ];
    const codes = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
      .map((parts) => parts.join(""));
    const everyday = fc.sample(codes, { seed: 3, numRuns: 30_000 }).filter(isEveryday);
    expect(everyday.length).toBeGreaterThan(500);
    expect(everyday.filter((code) => syntaxProblem(code))).toEqual([]);
  });
});
