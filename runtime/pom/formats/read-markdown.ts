import { Lexer, Tokenizer, type Token, type Tokens } from "marked";
import { tidySection, type Pom, type PomSection } from "../pom.ts";
import { checkDepth } from "./limits.ts";
import { tidyLines, unescapeLines, unescapeTitle } from "./markdown-escapes.ts";
import { readNumbers } from "./read-numbers.ts";

class PromptTokenizer extends Tokenizer {
  /** Link definitions stay text: the lexer would drop repeated ones. */
  override def(): undefined {}

  /** Sections may nest deeper than Markdown's six levels. */
  override heading(source: string): Tokens.Heading | undefined {
    const extra = /^#+(?=#{6} )/.exec(source)?.[0] ?? "";
    const token = super.heading(source.slice(extra.length));
    return token && { ...token, raw: extra + token.raw, depth: extra.length + token.depth };
  }
}

function blocksOf(text: string): Token[] {
  return new Lexer({ gfm: false, tokenizer: new PromptTokenizer() }).blockTokens(text);
}

const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.*\n)*?---(?:\n|$)/;

function textOf(blocks: readonly Token[]): string {
  const parts = blocks.map(({ type, raw }) => (type === "paragraph" ? unescapeLines(raw) : raw));
  return parts.join("").replace(/^\n+/, "").trimEnd();
}

function contentOf(blocks: readonly Token[]): PomSection {
  const end = blocks.findLastIndex(({ type }) => type !== "space");
  const list = blocks[end]?.type === "list" ? (blocks[end] as Tokens.List) : undefined;
  // Bullets always count from 1, so a list that starts elsewhere stays in the body.
  if (!list || (list.ordered && list.start !== 1)) return { body: textOf(blocks) };
  const bullets = list.items.map(({ text }) =>
    text.includes("\\") ? textOf(blocksOf(text)) : text.trimEnd(),
  );
  return { body: textOf(blocks.slice(0, end)), bullets, numberedBullets: list.ordered };
}

interface Part {
  level: number;
  title?: string;
  blocks: Token[];
}

function partsOf(text: string): Part[] {
  let part: Part = { level: Infinity, blocks: [] };
  const parts = [part];
  for (const block of blocksOf(text.replace(FRONT_MATTER, ""))) {
    if (block.type !== "heading") part.blocks.push(block);
    else parts.push((part = { level: block.depth, title: block.text.replaceAll("\n", " "), blocks: [] }));
  }
  return parts;
}

function withPlainTitle(section: PomSection): PomSection {
  const title = section.title && unescapeTitle(section.title);
  return { ...section, title, subsections: section.subsections?.map(withPlainTitle) };
}

/** Headings start sections, a list that ends a section is its bullets, and the rest is its body. */
export function parseMarkdown(text: string): Pom {
  const top: PomSection[] = [];
  const open: { level: number; subsections: PomSection[] }[] = [];
  for (const { level, title, blocks } of partsOf(tidyLines(text))) {
    const content = contentOf(blocks);
    if (title === undefined && !content.body && !content.bullets) continue;
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const subsections: PomSection[] = [];
    (open.at(-1)?.subsections ?? top).push({ title, ...content, subsections });
    checkDepth(open.push({ level, subsections }));
  }
  return readNumbers(top).map(withPlainTitle).map(tidySection);
}

/** Whether this text, followed by another section, has exactly this body and these bullets. */
export function readsBack(markdown: string, body: string, bullets: readonly string[]): boolean {
  const [first, next] = partsOf(`${markdown}\n\n# next`);
  const content = contentOf(first?.blocks ?? []);
  const same = content.body === body && JSON.stringify(content.bullets ?? []) === JSON.stringify(bullets);
  return same && next?.title === "next";
}
