import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Ajv2020 } from "ajv/dist/2020.js";
import { Validator } from "ata-validator";
import { build } from "esbuild";
import type * as Swml from "../../runtime/swml/index.ts";
import { agent, elseChain, menu, nested } from "./documents.ts";
import { microsecondsPerCall, report } from "./measure.ts";

const BUILT = "../../dist/swml/index.js";
const { isCallingDocument }: typeof Swml = await import(BUILT);
const UPSTREAM = "../shared/upstream/calling.json";

function againstPeers(): void {
  const schema = JSON.parse(readFileSync(UPSTREAM, "utf8"));
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
  const ata = new Validator(schema, { useDefaults: false, assertFormat: false });
  const rows = Object.entries({ menu, agent, nested }).map(([name, make]) => {
    const text = JSON.stringify(make());
    const value: unknown = JSON.parse(text);
    const contenders = {
      guard: () => isCallingDocument(value),
      ajv: () => ajv(value),
      ata: () => ata.isValidObject(value),
    };
    for (const [who, check] of Object.entries(contenders))
      if (!check()) throw new Error(`${who} refuses the ${name}`);
    const time = microsecondsPerCall({ ...contenders, parse: () => JSON.parse(text) });
    const row = {
      KB: text.length / 1000,
      "guard µs": time.guard,
      "times Ajv": time.ajv / time.guard,
      "times ata": time.ata / time.guard,
      "of JSON.parse": time.guard / time.parse,
    };
    return [name, row];
  });
  console.log("isCallingDocument against general validators on upstream's schema");
  report(Object.fromEntries(rows));
}

if (existsSync(UPSTREAM)) againstPeers();
else console.log(`The comparison with other validators is skipped: it needs ${UPSTREAM}.`);

const growth = Object.entries({ valid: { hangup: {} }, invalid: { hangop: {} } }).map(([name, last]) => {
  const [shallow, deep] = [elseChain(50, last), elseChain(500, last)];
  const time = microsecondsPerCall({
    shallow: () => isCallingDocument(shallow),
    deep: () => isCallingDocument(deep),
  });
  return [name, { "µs at depth 50": time.shallow, "times that at depth 500": time.deep / time.shallow }];
});
console.log("cond nested through else");
report(Object.fromEntries(growth));

const { outputFiles } = await build({
  stdin: { contents: 'export { isCallingDocument } from "swmlkit/swml";', resolveDir: "." },
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
});
const start = performance.now();
if (spawnSync("npm", ["run", "codegen", "--", "--check"]).status !== 0) throw new Error("codegen failed");
report({
  "the guard in a browser bundle, gzipped": { KB: gzipSync(outputFiles[0]!.contents).length / 1000 },
  "npm run codegen": { seconds: (performance.now() - start) / 1000 },
});
