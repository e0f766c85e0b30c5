import { readFileSync } from "node:fs";
import { build, type BuildOptions, type Plugin } from "esbuild";

export const PARSER_LICENCES = {
  yaml: "yaml/LICENSE",
  json: "jsonc-parser/LICENSE.md",
  javascript: "acorn/LICENSE",
};

/** Leaves the choice to the package's `imports`: Node loads a parser on first use, a bundler includes it. */
export const parsersByCondition: Plugin = {
  name: "parsers-by-condition",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/libraries\/parsers\.ts$/ }, () => ({
      path: "#parsers",
      external: true,
      sideEffects: false,
    })),
};

/**
 * Makes each parser one file without Node imports. As published, yaml is 70 files that take
 * several times as long to load, and it and jsonc-parser break in a user's ES module bundle.
 */
export async function buildParsers(): Promise<void> {
  const common: BuildOptions = {
    outdir: "dist/libraries",
    format: "esm",
    target: "es2023",
    logLevel: "warning",
  };
  await Promise.all([
    build({
      ...common,
      entryPoints: ["runtime/libraries/parsers.ts", "runtime/libraries/parsers-on-demand.ts"],
      bundle: true,
      plugins: [
        {
          name: "siblings",
          setup: (bundler) =>
            bundler.onResolve({ filter: /^\.\/\w+\.ts$/ }, ({ path }) => ({
              path: path.replace(/ts$/, "cjs"),
              external: true,
            })),
        },
      ],
    }),
    ...Object.entries(PARSER_LICENCES).map(([name, licence]) =>
      build({
        ...common,
        entryPoints: [`runtime/libraries/${name}.ts`],
        bundle: true,
        minify: true,
        lineLimit: 400,
        format: "cjs",
        outExtension: { ".js": ".cjs" },
        platform: "browser",
        banner: { js: `/*! ${licence}\n${readFileSync(`node_modules/${licence}`, "utf8")}*/` },
      }),
    ),
  ]);
}
