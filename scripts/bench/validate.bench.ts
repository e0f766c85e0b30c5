import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { parse, stringify } from "yaml";
import manifest from "../../package.json" with { type: "json" };
import type * as Swml from "../../runtime/swml/index.ts";
import { agent, menu, nested } from "./documents.ts";
import { median, microsecondsPerCall, processCpuMilliseconds, report } from "./measure.ts";

const BUILT = "../../dist/swml/index.js";
const { validate, validateText }: typeof Swml = await import(BUILT);

const SHARED = "../shared";
if (!existsSync(`${SHARED}/corpus`)) {
  console.log(`Skipped: it needs upstream's schemas and the corpus in ${SHARED}.`);
  process.exit(0);
}
const read = (path: string): string => readFileSync(`${SHARED}/${path}`, "utf8");

function rawAjv(dialect: string): ValidateFunction {
  const ajv = new Ajv2020({ allErrors: true, strict: false, validateFormats: false });
  return ajv.compile({ ...JSON.parse(read(`upstream/${dialect}.json`)), $id: "SWMLObject.json" });
}

const peers: Record<string, ValidateFunction> = {
  calling: rawAjv("calling"),
  messaging: rawAjv("messaging"),
};
const documents = read("corpus/index.tsv")
  .trim()
  .split("\n")
  .map((row) => row.split("\t"))
  .filter((row) => row[6] === "valid" || row[6] === "invalid")
  .map(([file = "", , , , , dialect = "", verdict]) => {
    const text = read(`corpus/${file}`);
    return { file, text, verdict, ajv: peers[dialect]!, value: parse(text) as Swml.CallingDocument };
  });

function againstAjv(verdict: string): Record<string, number> {
  const group = documents.filter((document) => document.verdict === verdict);
  const contenders = {
    ours: () => group.forEach(({ value }) => validate(value)),
    ajv: () => group.forEach(({ value, ajv }) => ajv(value)),
  };
  // Both are too much code for the usual warm-up to get compiled.
  for (const run of Object.values(contenders)) for (const end = Date.now() + 3000; Date.now() < end;) run();
  const time = microsecondsPerCall(contenders);
  const [ours, ajv] = [time.ours / group.length, time.ajv / group.length];
  return { documents: group.length, "validate µs": ours, "Ajv µs": ajv, "times as fast": ajv / ours };
}

console.log("validate with all rules, against Ajv with allErrors on the upstream schema");
report({ valid: againstAjv("valid"), invalid: againstAjv("invalid") });

console.log(
  "The same on the three documents of the guards' benchmark, as they are and with their last key misspelt",
);
const typical = Object.entries({ menu, agent, nested }).flatMap(([name, make]) => {
  const text = JSON.stringify(make());
  const misspelt = text.replace(/(.*"\w+)\w":/, '$1":');
  return Object.entries({ [name]: text, [`${name}, misspelt`]: misspelt }).map(([title, json]) => {
    const value: unknown = JSON.parse(json);
    const time = microsecondsPerCall({ ours: () => validate(value), ajv: () => peers.calling!(value) }, 5);
    const { length } = validate(value).diagnostics;
    return [title, { diagnostics: length, "validate µs": time.ours, "times as fast": time.ajv / time.ours }];
  });
});
report(Object.fromEntries(typical));

const bySize = documents
  .filter(({ file }) => file.endsWith(".json"))
  .sort((a, b) => b.text.length - a.text.length);
const largest = bySize[0]!;

function enlarged(times: number): object {
  const copies = Array.from({ length: times }, () => structuredClone(largest.value.sections.main));
  return { sections: { main: copies.flat() } };
}

/** What one run allocates, with a young generation large enough that nothing is collected meanwhile. */
function kilobytesAllocated(run: () => unknown): number {
  const samples = Array.from({ length: 5 }, () => {
    gc?.({ type: "minor" });
    const before = process.memoryUsage().heapUsed;
    run();
    return (process.memoryUsage().heapUsed - before) / 1000;
  });
  return median(samples);
}

function growth(prepare: (document: object) => () => unknown): Record<string, number> {
  const runs = { once: prepare(enlarged(1)), ten: prepare(enlarged(10)), hundred: prepare(enlarged(100)) };
  const time = microsecondsPerCall(runs, 5);
  return {
    "µs at 1×": time.once,
    "time at 10×": time.ten / time.once,
    "time at 100×": time.hundred / time.once,
    "memory at 10×": kilobytesAllocated(runs.ten) / kilobytesAllocated(runs.once),
  };
}

const onText = (text: string) => (): unknown => validateText(text);
console.log("Growth, with the steps of the largest document repeated");
report({
  validate: growth((document) => () => validate(document)),
  "validateText, JSON": growth((document) => onText(JSON.stringify(document, null, 2))),
  "validateText, YAML": growth((document) => onText(stringify(document))),
});

const folder = mkdtempSync(join(tmpdir(), "swmlkit-"));
try {
  const command = (name: string, text: string): string[] => {
    writeFileSync(join(folder, name), text);
    return [manifest.bin.swml, "validate", join(folder, name)];
  };
  const clean = bySize.find(({ value }) => validate(value).diagnostics.length === 0)!;
  const cpu = processCpuMilliseconds({
    "clean JSON": command("clean.json", clean.text),
    "JSON with warnings": command("largest.json", largest.text),
    "clean YAML": command("clean.yaml", stringify(clean.value)),
  });
  console.log("swml validate on one large file");
  report(
    Object.fromEntries(
      Object.entries(cpu).map(([name, ms]) => [
        name,
        { "CPU ms": ms, "times node -e 0": ms / cpu["node -e 0"] },
      ]),
    ),
  );
} finally {
  rmSync(folder, { recursive: true });
}
