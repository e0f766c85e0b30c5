import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, parse } from "node:path";
import { build, type BuildOptions } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { coreInOneChunk } from "./build-core.ts";
import { lazyModels } from "./build-model.ts";
import { buildParsers, PARSER_LICENCES, parsersByCondition } from "./build-parsers.ts";
import { buildSwaigTest } from "./build-swaig-test.ts";
import { buildSwmlLauncher } from "./build-swml.ts";

const BUNDLED_LICENCES = [
  "@dagrejs/dagre/LICENSE",
  "@dagrejs/graphlib/LICENSE",
  ...Object.values(PARSER_LICENCES),
];

const plugins = [parsersByCondition, lazyModels];

// Bundled, because Node pays for every module file at start-up.
const common: BuildOptions = {
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  // Names stay and lines are short, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 80,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // What is left is bundled: libraries of which we use little, or that are slow to load.
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  plugins,
  logLevel: "warning",
};

async function buildLibraries(): Promise<void> {
  const entryPoints = Object.values(manifest.exports)
    .flatMap((target) => (typeof target === "string" ? [] : target.default.replace(/^\.\/dist\/|\.js$/g, "")))
    // Not exported. As an entry it keeps the validator's chunk out of a bundle that needs only guards.
    .concat("swml/generated")
    .map((out) => ({ in: `runtime/${out}.ts`, out }));
  const options = { ...common, entryPoints };
  await build({
    ...options,
    plugins: [...plugins, await coreInOneChunk(options)],
    logOverride: { "ignored-bare-import": "silent" },
  });
}

/** Each on its own, so that what it shares with the others does not cut it into chunks. */
async function buildCommand(file: string): Promise<void> {
  const { name } = parse(file);
  const source = `runtime/cli/bin/${name}.ts`;
  const entryPoints = [{ in: source, out: `cli/${name}` }];
  if (name === "swaig-test") await buildSwaigTest(source, common);
  else await build({ ...common, entryPoints, chunkNames: `chunks/${name}-[name]-[hash]` });
  if (name === "swml") await buildSwmlLauncher(file);
  chmodSync(file, 0o755);
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([buildLibraries(), buildParsers(), ...Object.values(manifest.bin).map(buildCommand)]);
writeFileSync(
  "dist/LICENSES.txt",
  BUNDLED_LICENCES.map((file) => `${dirname(file)}\n\n${readFileSync(`node_modules/${file}`, "utf8")}`).join(
    "\n\n",
  ),
);
