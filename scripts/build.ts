import { chmodSync, existsSync, rmSync } from "node:fs";
import { basename, dirname, parse } from "node:path";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { lazyModels } from "./build-model.ts";
import { buildParsers, parsersByCondition } from "./build-parsers.ts";
import { buildSwmlLauncher } from "./build-swml.ts";

const libraries = Object.values(manifest.exports).flatMap((target) =>
  typeof target === "string" ? [] : [target.default.replace(/^\.\/dist\/|\.js$/g, "")],
);
const commands = Object.values(manifest.bin);

const entryPoints = [
  ...libraries.map((out) => ({ in: `runtime/${out}.ts`, out })),
  ...commands.map((file) => {
    const name = parse(file).name;
    return { in: `runtime/cli/bin/${name}.ts`, out: `${basename(dirname(file))}/${name}` };
  }),
].filter((entry) => existsSync(entry.in));

rmSync("dist", { recursive: true, force: true });
// Bundled, because Node pays for every module file at start-up.
await build({
  entryPoints,
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  plugins: [parsersByCondition, lazyModels],
  logLevel: "warning",
});
await Promise.all([buildParsers(), buildSwmlLauncher(manifest.bin.swml)]);
for (const file of commands.filter(existsSync)) chmodSync(file, 0o755);
