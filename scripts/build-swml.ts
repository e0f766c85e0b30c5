import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { lazyModels } from "./build-model.ts";

const LAUNCHER = `#!/usr/bin/env node
if (process.argv[2] === "validate") require("../libraries/swml-validate.cjs");
else import("./swml.js");
`;

/**
 * Editors and hooks run `swml validate` on every save, so it is built again as one CommonJS file:
 * Node's ES module loader and the shared chunks would double its start-up.
 */
export async function buildSwmlLauncher(launcher: string): Promise<void> {
  await build({
    entryPoints: ["runtime/cli/validate/main.ts"],
    // Beside the parsers, which it loads on demand.
    outfile: "dist/libraries/swml-validate.cjs",
    define: { "import.meta.url": "__filename" },
    bundle: true,
    minify: true,
    lineLimit: 400,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    packages: "external",
    plugins: [
      lazyModels,
      {
        name: "parsers-on-demand",
        setup: (bundler) =>
          bundler.onResolve({ filter: /\/libraries\/parsers\.ts$/ }, () => ({
            path: resolve("runtime/libraries/parsers-on-demand.ts"),
          })),
      },
    ],
    logLevel: "warning",
  });
  writeFileSync(launcher, LAUNCHER);
}
