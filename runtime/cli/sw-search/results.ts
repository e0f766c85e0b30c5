import { styleText } from "node:util";
import type { SearchOptions, SearchResult } from "../../search/query.ts";
import { listOf, numberOf, SWITCH, TEXT } from "./flags.ts";

export const QUERY_FLAGS = {
  count: TEXT,
  "similarity-threshold": TEXT,
  "distance-threshold": TEXT,
  tags: TEXT,
  json: SWITCH,
  "no-content": SWITCH,
  verbose: SWITCH,
};

export const QUERY_HELP = `  --count N                       Results to show (default: 5)
  --similarity-threshold X        The least score, from 0 (default) to 1. Older name: --distance-threshold
  --tags TAGS                     Only chunks with one of these tags, separated by commas
  --json                          Print JSON
  --no-content                    Show only where each result is
  --verbose                       Show each result's metadata`;

type QueryValues = {
  [Flag in keyof typeof QUERY_FLAGS]?: (typeof QUERY_FLAGS)[Flag] extends typeof TEXT ? string : boolean;
};

export function searchOptionsOf(values: QueryValues): SearchOptions {
  return {
    count: numberOf(values, "count"),
    similarityThreshold: numberOf(values, "similarity-threshold") ?? numberOf(values, "distance-threshold"),
    tags: listOf(values.tags),
  };
}

/** A document's control characters must not reach the terminal as commands. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, " ");
}

export function printResults(query: string, results: readonly SearchResult[], values: QueryValues): void {
  if (values.json) {
    const ranked = results.map(({ score, metadata, content }, at) => {
      return { rank: at + 1, score, metadata, content: values["no-content"] ? undefined : content };
    });
    return console.log(JSON.stringify({ query, count: results.length, results: ranked }, null, 2));
  }
  if (results.length === 0) return console.log(`No results for "${query}".`);
  const blocks = results.map(({ score, metadata, content }, at) => {
    const { filename, start_line: line, section, tags } = metadata;
    const place = [line ? `${filename}:${line}` : filename, section].filter(Boolean).join("  ");
    const lines = [
      ...(tags.length > 0 ? [`tags: ${tags.join(", ")}`] : []),
      ...(values.verbose ? [`metadata: ${JSON.stringify(metadata.metadata)}`] : []),
      ...(values["no-content"] ? [] : content.split("\n")),
    ];
    const title = styleText("bold", printable(`${at + 1}. ${place}  (${score.toFixed(2)})`));
    return [title, ...lines.map((text) => `   ${printable(text)}`.trimEnd())].join("\n");
  });
  console.log(blocks.join("\n\n"));
}
