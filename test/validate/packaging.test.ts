import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, type BuildOptions } from "esbuild";
import { expect, it } from "vitest";
import { runNode, scratchFolder, scratchProject } from "../support/commands.ts";
import { say, script, yamlScript } from "./documents.ts";

// Between them these need all three parsers, and the model.
const TEXTS = [
  yamlScript("- goto: { label: a, when: a b }", "- label: a"),
  '{"sections": {"main": [{"anser": {}}]}}',
];
const PROGRAM = `
import { validateText } from "swmlkit/swml";
console.log(${JSON.stringify(TEXTS)}.map((text) => validateText(text).diagnostics[0].rule).join());`;
const RULES = "script/bad-condition,schema/unknown-verb";

const bundle = (options: BuildOptions) =>
  build({ stdin: { contents: PROGRAM, resolveDir: scratchProject() }, bundle: true, ...options });

it("works in a browser bundle, without Node's globals", async () => {
  const { outputFiles } = await bundle({ platform: "browser", write: false });
  const printed: string[] = [];
  runInNewContext(outputFiles![0]!.text, { console: { log: (line: string) => printed.push(line) } });
  expect(printed).toEqual([RULES]);
});

it.each(["esm", "cjs"] as const)("works in a %s bundle for Node, without node_modules", async (format) => {
  const outfile = join(scratchFolder(), format === "esm" ? "main.mjs" : "main.cjs");
  await bundle({ platform: "node", format, outfile });
  expect(await runNode([outfile])).toEqual({ code: 0, stdout: `${RULES}\n`, stderr: "" });
});

it("loads a parser only when a document needs it", async () => {
  const clean = JSON.stringify(script([{ cond: [{ when: "a.b == 'c'", then: [say("${a} ${a * 2}")] }] }]));
  const cwd = scratchProject({
    "main.mjs": `
      import { createRequire } from "node:module";
      import { basename } from "node:path";
      import { validateText } from "swmlkit/swml";
      for (const text of ${JSON.stringify([clean, ...TEXTS])}) {
        validateText(text);
        console.log(Object.keys(createRequire(import.meta.url).cache).map((file) => basename(file, ".cjs")).join());
      }`,
  });
  expect((await runNode(["main.mjs"], { cwd })).stdout).toBe("\nyaml,javascript\nyaml,javascript,json\n");
});
