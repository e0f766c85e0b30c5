import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { ROOT } from "../support/commands.ts";

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function tokensOf(page: string) {
  const tokens = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), "utf8")), (token) => {
    tokens.push(token);
  });
  return tokens;
}

export function blocksOf(page: string, ...languages: string[]): string[] {
  return tokensOf(page)
    .filter((token) => token.type === "code" && languages.includes(token.lang))
    .map((token) => token.text);
}
