import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Lexer, type Token } from "marked";
import { globSync } from "tinyglobby";
import { notFound, packageRoot, readLines } from "./installation.ts";

export function installedFiles(...patterns: string[]): string[] {
  const cwd = packageRoot();
  return globSync(patterns, { cwd, ignore: "examples/**/node_modules/**" })
    .sort()
    .map((file) => join(cwd, file));
}

export const docFiles = (): string[] => installedFiles("README.md", "CHANGELOG.md", "docs/**/*.md");
export const exampleFiles = (): string[] => installedFiles("examples/**/*");

export function topicOf(file: string): string {
  return basename(file, ".md").toLowerCase();
}

export function docFile(name: string): string {
  const files = docFiles();
  const file = files.find((each) => topicOf(each) === topicOf(name).replaceAll("_", "-"));
  if (!file) throw notFound("topic", name, files.map(topicOf));
  return file;
}

function blocksOf(file: string): Token[] {
  return new Lexer().blockTokens(readLines(file).join("\n"));
}

/** The first sentence below a page's title. */
export function summaryOf(file: string): string {
  const line = readLines(file).find((each) => /^[\w`*[]/.test(each)) ?? "";
  return line.split(/(?<=\.) /)[0] ?? "";
}

export function headingsOf(file: string): { depth: number; text: string }[] {
  return blocksOf(file).flatMap((block) =>
    block.type === "heading" ? [{ depth: block.depth, text: block.text }] : [],
  );
}

/** The section whose heading is `wanted`, or else first contains it, with its subsections. */
export function sectionOf(file: string, wanted: string): string {
  const plain = (text: string): string => text.toLowerCase().replace(/^#+ |`/g, "");
  const blocks = blocksOf(file);
  const headings = blocks.map((block) => (block.type === "heading" ? plain(block.text) : undefined));
  const exact = headings.indexOf(plain(wanted));
  const start = exact >= 0 ? exact : headings.findIndex((text) => text?.includes(plain(wanted)));
  const heading = blocks[start];
  if (heading?.type !== "heading")
    throw notFound(
      "section",
      wanted,
      headings.filter((text) => text !== undefined),
    );
  const end = blocks.findIndex(
    (block, index) => index > start && block.type === "heading" && block.depth <= heading.depth,
  );
  return blocks
    .slice(start, end < 0 ? undefined : end)
    .map(({ raw }) => raw)
    .join("")
    .trimEnd();
}

/** Examples whose path or text holds the word or, for a topic, that its page names. */
export function examplesFor(word: string): string[] {
  const page = docFiles().find((file) => topicOf(file) === word.toLowerCase());
  const pageText = page ? readFileSync(page, "utf8") : "";
  return exampleFiles().filter((file) => {
    const name = file.slice(packageRoot().length + 1).replaceAll("\\", "/");
    return (
      pageText.includes(name) ||
      `${name}\n${readFileSync(file, "utf8")}`.toLowerCase().includes(word.toLowerCase())
    );
  });
}

/** An example's opening comment. */
export function purposeOf(file: string): string {
  return /^(?:\/\/|\/\*\*?|#) (.*?)(?: \*\/)?$/.exec(readLines(file)[0] ?? "")?.[1] ?? "";
}

const LONGEST_LINE = 200;

export function grep(pattern: RegExp, files: readonly string[]): string[] {
  return files.flatMap((file) =>
    readLines(file).flatMap((line, index) => {
      const found = line.search(pattern);
      const start = line.length > LONGEST_LINE ? Math.max(0, found - LONGEST_LINE / 2) : 0;
      return found < 0 ? [] : [`${file}:${index + 1}: ${line.slice(start, start + LONGEST_LINE).trim()}`];
    }),
  );
}
