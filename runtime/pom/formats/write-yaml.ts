import { yamlParser } from "../../libraries/parsers.ts";
import type { Pom } from "../pom.ts";

/** The library's block scalars lose white space from text that starts with it, or has a line of only that. */
function quoteFragile(_key: unknown, value: unknown): unknown {
  if (typeof value !== "string" || !/^\s|\n[ \t]+(\n|$)/.test(value)) return value;
  const { Scalar } = yamlParser();
  return Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE });
}

export function formatYaml(pom: Pom): string {
  // YAML 1.1 readers would take a bare "no" or "12:30" for something other than text.
  const options = {
    compat: "yaml-1.1",
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
  };
  return yamlParser().stringify(pom, quoteFragile, options);
}
