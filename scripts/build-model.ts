import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** Keeps a model's definitions as text until they are read, which a clean document never needs. */
export const lazyModels: Plugin = {
  name: "lazy-models",
  setup: (bundler) =>
    bundler.onLoad({ filter: /generated[\\/]\w+[\\/]model\.json$/ }, ({ path }) => {
      const { definitions, ...rest } = JSON.parse(readFileSync(path, "utf8"));
      const fields = JSON.stringify(rest).slice(1, -1);
      const text = JSON.stringify(JSON.stringify(definitions));
      return {
        contents: `let parsed; export default { ${fields}, get definitions() { return (parsed ??= JSON.parse(${text})); } };`,
        loader: "js",
      };
    }),
};
