import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { validateText } from "../../runtime/swml/index.ts";
import { ROOT } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";
import { blocksOf, PAGES, tokensOf } from "./pages.ts";

const IMPORT = /^import [^;]*;$/gm;
/** Declares what a page's code takes for granted, out of the reader's sight. */
const GIVEN = /^<!-- given:(.*)-->/s;

function oneNameEach(statement: string) {
  const [, keyword, names, source] = /^(import(?: type)?) \{(.*)\} (from .*)$/s.exec(statement) ?? [];
  if (!names) return [statement];
  return names.match(/\w[^,]*/g).map((name) => `${keyword} { ${name.trim()} } ${source}`);
}

/** Each block is a scope inside the one before, so it may use or replace that one's names. */
function moduleOf(page: string) {
  const blocks = blocksOf(page, "ts", "js");
  const givens = tokensOf(page).flatMap(
    (token) => (token.type === "html" && GIVEN.exec(token.text)?.[1]) || [],
  );
  const imports = [...blocks, ...givens].flatMap((code) => code.match(IMPORT) ?? []).flatMap(oneNameEach);
  const body = (code: string) => code.replace(IMPORT, "").replace(/^export (default )?/gm, "");
  const scopes = blocks.map(body).join("\n{\n") + "\n}".repeat(blocks.length - 1);
  return [...new Set(imports), ...givens.map(body), scopes, "export {};"].join("\n");
}

function anchorsOf(page: string) {
  return tokensOf(page)
    .filter((token) => token.type === "heading")
    .map((token) =>
      token.text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
}

const isWholeDocument = (text: string) => /^(sections:| {2}"sections":)/m.test(text);

describe("the docs", () => {
  it.each(PAGES.filter((page) => blocksOf(page, "ts", "js").length > 0))("%s compiles", async (page) => {
    expect(await compileErrors({ "page.ts": moduleOf(page) })).toBe("");
  });

  it.each(PAGES)("%s has valid SWML and no broken link", (page) => {
    const documents = blocksOf(page, "yaml", "json").filter(isWholeDocument);
    expect(documents.flatMap((text) => validateText(text).diagnostics)).toEqual([]);

    const links = tokensOf(page).flatMap((token) => (/^https?:/.test(token.href) ? [] : (token.href ?? [])));
    const broken = links.filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });
});
