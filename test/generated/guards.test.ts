import { describe, expect, it } from "vitest";
import { modelOf } from "../../runtime/model/embedded.ts";
import { isCallingDocument, isMessagingDocument, isSwaigAction } from "../../runtime/swml/index.ts";
import { schemaFindings } from "../../runtime/validate/schema/explain.ts";
import { agent, elseChain, menu } from "../../scripts/bench/documents.ts";
import { mutants } from "../support/mutations.ts";
import { sampleDocuments } from "../support/samples.ts";
import { compileSchema, corpusValues, emittedSchema, upstreamSchema, withStep } from "../support/schemas.ts";
import { describeShared } from "../support/shared.ts";

/** Set `SWMLKIT_MUTATIONS=100000` for the long run. */
const COUNT = Number(process.env.SWMLKIT_MUTATIONS ?? 4000);
const GUARDS = [
  ["calling", isCallingDocument],
  ["messaging", isMessagingDocument],
] as const;

function firstFew(documents: Iterable<unknown>, isOdd: (document: unknown) => boolean) {
  const odd: string[] = [];
  for (const document of documents) if (isOdd(document) && odd.push(JSON.stringify(document)) === 3) break;
  return odd;
}

describe.each(GUARDS)("the %s guard, on documents drawn from the model", (dialect, guard) => {
  const samples = sampleDocuments(modelOf(dialect), 600, 1);

  it("agrees with Ajv on the emitted schema", () => {
    const ajv = compileSchema(emittedSchema(dialect));
    const documents = [...samples, ...mutants(samples, COUNT, 2)];
    expect(firstFew(documents, (document) => guard(document) !== ajv(document))).toEqual([]);
    const share = documents.filter(guard).length / documents.length;
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(0.8);
  });

  it("refuses exactly the documents that the diagnostics object to", () => {
    const objects = (document: unknown) =>
      schemaFindings(document, dialect).some(({ rule }) => !/deprecated|misspelt|stray/.test(rule));
    expect(firstFew(mutants(samples, COUNT, 3), (document) => guard(document) === objects(document))).toEqual([]);
  });
});

describeShared("the guards, on the corpus and its mutations", () => {
  it.each(GUARDS)("%s agrees with Ajv, and accepts all that upstream does", (dialect, guard) => {
    const [ours, upstream] = [compileSchema(emittedSchema(dialect)), compileSchema(upstreamSchema(dialect))];
    const documents = [...corpusValues(dialect), ...mutants(corpusValues(dialect, ["valid"]), COUNT, 4)];
    expect(firstFew(documents, (document) => guard(document) !== ours(document))).toEqual([]);
    expect(firstFew(documents, (document) => !guard(document) && upstream(document))).toEqual([]);
  });
});

describe("the calling guard", () => {
  it("accepts built documents, and takes an undefined value for an absent one", () => {
    const undefinedUrls = withStep({ play: { url: "say:Hi", urls: undefined } });
    expect([menu(), agent(), undefinedUrls].map(isCallingDocument)).toEqual([true, true, true]);
    expect(isCallingDocument(withStep({ play: { url: undefined } }))).toBe(false);
  });

  it.each([
    ["valid", { hangup: {} }, true],
    ["invalid", { hangop: {} }, false],
  ])("reads each value of a deep %s document once", (_, last, verdict) => {
    let reads = 0;
    const counted = (value: unknown): unknown =>
      typeof value === "object" && value !== null
        ? new Proxy(value, { get: (target, key) => (reads++, counted(Reflect.get(target, key))) })
        : value;
    const wrappers = [
      (steps: unknown) => ({ cond: [{ else: steps }] }),
      (steps: unknown) => ({ cond: [{ when: "x", then: [], else: steps }] }),
      (steps: unknown) => ({ connect: { to: "x", result: [{ else: steps }] } }),
      (steps: unknown) => {
        const output = { action: [{ transfer: true, SWML: { sections: { main: steps } } }] };
        const tool = { function: "hangup_hook", description: "", purpose: "", data_map: { output } };
        return { ai: { prompt: { text: "" }, SWAIG: { functions: [tool] } } };
      },
    ];
    let step: unknown = last;
    for (let level = 0; level < 40; level++) step = wrappers[level % wrappers.length]!([step]);
    expect(isCallingDocument(counted(withStep(step)))).toBe(verdict);
    expect(reads).toBeLessThan(1000);
  });

  it("refuses a value that holds itself or nests without bound", () => {
    const main: unknown[] = [];
    main.push({ cond: [{ else: main }] });
    expect(isCallingDocument({ sections: { main } })).toBe(false);
    expect(isCallingDocument(elseChain(200_000, { hangup: {} }))).toBe(false);
  });

  it.each([
    { hold: "5m" },
    { hold: { timeout: 60, step: "resume" } },
    { transfer: "sales" },
    { transfer: { dest: "sales", summarize: true } },
    { transfer: "true", SWML: withStep({ execute_rpc: { method: "ai_unhold" } }) },
    { unset_global_data: ["a", "b"] },
    { toggle_functions: [{ function: "a" }] },
    { context_switch: { system_pom: [{ body: "Be brief." }], full_reset: true } },
    { back_to_back_functions: "forever" },
    { clear_dynamic_hints: {} },
  ])("accepts the overlay's action %j", (action) => {
    expect(isSwaigAction(action)).toBe(true);
  });

  it.each([{ transfer: true }, { context_switch: { consolidate: true } }, { hold: 901 }, { say: "a", stop: true }])(
    "refuses the action %j",
    (action) => {
      expect(isSwaigAction(action)).toBe(false);
    },
  );
});
