// Each parser costs more to load than the rest of an agent, and most processes need none of them.
import type * as parsers from "./parsers.ts";

function onDemand<Library>(file: string): () => Library {
  let library: Library | undefined;
  return () => (library ??= process.getBuiltinModule("node:module").createRequire(import.meta.url)(file));
}

export const yamlParser: typeof parsers.yamlParser = onDemand("./yaml.cjs");
export const jsonParser: typeof parsers.jsonParser = onDemand("./json.cjs");
export const javascriptParser: typeof parsers.javascriptParser = onDemand("./javascript.cjs");
