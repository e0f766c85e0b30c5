import { Lexer, Tokenizer, type Token, type Tokens } from "marked";
import { tidySection, type Pom, type PomSection } from "../pom.ts";
import { renderMarkdown, type EscapeText } from "../render-markdown.ts";
import { checkDepth } from "./limits.ts";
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

// Where a line's start would open a block, after any backslashes that are already there.
const OPENER = /^( {0,3})(?=\\*[-#>+*_=~`<])|^( {0,3}\d+)(?=\\*[.)])/gm;
const ESCAPED_OPENER = /^( {0,3})\\(?=\\*[-#>+*_=~`<])|^( {0,3}\d+)\\(?=\\*[.)])/gm;
const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.*\n)*?---(?:\n|$)/;

function textOf(blocks: readonly Token[]): string {
  const parts = blocks.map(({ type, raw }) =>
    type === "paragraph" ? raw.replace(ESCAPED_OPENER, "$1$2") : raw,
  );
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
  const title = section.title?.replace(/^(\d+)\\(?=\\*\.)|(^|\s)\\(?=\\*#+$)/g, "$1$2");
  return { ...section, title, subsections: section.subsections?.map(withPlainTitle) };
}

/** Headings start sections, a list that ends a section is its bullets, and the rest is its body. */
export function parseMarkdown(text: string): Pom {
  const top: PomSection[] = [];
  const open: { level: number; subsections: PomSection[] }[] = [];
  for (const { level, title, blocks } of partsOf(text.replace(/\r\n?/g, "\n"))) {
    const content = contentOf(blocks);
    if (title === undefined && !content.body && !content.bullets) continue;
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const subsections: PomSection[] = [];
    (open.at(-1)?.subsections ?? top).push({ title, ...content, subsections });
    checkDepth(open.push({ level, subsections }));
  }
  return readNumbers(top).map(withPlainTitle).map(tidySection);
}

function readsBack(markdown: string, body: string, bullets: readonly string[]): boolean {
  const [first, next] = partsOf(`${markdown}\n\n# next`);
  const content = contentOf(first?.blocks ?? []);
  const same = content.body === body && JSON.stringify(content.bullets ?? []) === JSON.stringify(bullets);
  return same && next?.title === "next";
}

/** Leaves Markdown inside the text alone, unless it would read back as structure of the prompt. */
const escapeText: EscapeText = (text, place) => {
  const plain = text.replace(/\r\n?/g, "\n").trimEnd();
  if (place === "title") {
    const line = plain.replaceAll("\n", " ").trim();
    return line.replace(/^(\d+)(?=\\*\.)|(^|\s)(?=\\*#+$)/g, "$1$2\\");
  }
  const escaped = plain.replace(OPENER, "$1$2\\");
  if (escaped === plain) return plain;
  const isSafe =
    place === "body"
      ? readsBack(plain, plain, []) &&
        ["-", "1."].every((mark) => readsBack(`${plain}\n\n${mark} a`, plain, ["a"]))
      : readsBack(renderMarkdown([{ bullets: [plain, plain] }]), "", [plain, plain]);
  return isSafe ? plain : escaped;
};

export function formatMarkdown(pom: Pom): string {
  return renderMarkdown(pom, escapeText);
}
