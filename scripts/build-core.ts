import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

const CORE = "runtime/index.ts";
/** It must load without Node, and so without the rest of the core. */
const STANDALONE = "runtime/swml/index.ts";

/**
 * esbuild makes a chunk for each set of entry points that shares some code, and Node pays a
 * millisecond for each chunk. Once every entry point imports the core, the core is one set. Separate
 * bundles would start as fast, but each would have its own copy of every class.
 */
export async function coreInOneChunk(options: BuildOptions): Promise<Plugin> {
  const { metafile } = await build({ ...options, write: false, metafile: true });
  const entries = Object.values(metafile.outputs).flatMap(({ entryPoint }) => entryPoint ?? []);
  const standalone = new Set([STANDALONE]);
  for (const file of standalone)
    for (const { path } of metafile.inputs[file]?.imports ?? []) standalone.add(path);
  const others = new Set(
    entries.filter((file) => file !== CORE && !standalone.has(file)).map((file) => resolve(file)),
  );
  return {
    name: "core-in-one-chunk",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!others.has(path)) return undefined;
        return {
          contents: `${readFileSync(path, "utf8")}\nimport ${JSON.stringify(resolve(CORE))};`,
          loader: "ts",
        };
      }),
  };
}
