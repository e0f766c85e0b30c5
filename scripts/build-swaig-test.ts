import { parse, resolve } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

/**
 * A run of swaig-test pays for its own start-up and then the agent's, so it is one file. What it imports
 * on demand is bundled apart: code shared with that would otherwise be cut into chunks of its own.
 */
export async function buildSwaigTest(source: string, common: BuildOptions): Promise<void> {
  const onDemand = new Map<string, string>();
  const setAside: Plugin = {
    name: "set-aside",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const out = `chunks/swaig-test-${parse(path).name}`;
        onDemand.set(out, resolve(resolveDir, path));
        return { path: `../${out}.js`, external: true };
      }),
  };
  const entryPoints = { "cli/swaig-test": source };
  await build({
    ...common,
    entryPoints,
    minify: true,
    lineLimit: 400,
    plugins: [setAside, ...(common.plugins ?? [])],
  });
  await build({
    ...common,
    entryPoints: Object.fromEntries(onDemand),
    chunkNames: "chunks/swaig-test-[name]-[hash]",
  });
}
