import type { Heading } from "../documents/outline.ts";
import type { SourceDocument } from "../documents/read.ts";
import type { Embedder } from "../embedder.ts";
import type { Chunk } from "../stores/store.ts";
import { jsonPassages } from "./json.ts";
import type { ChunkSettings } from "./settings.ts";
import type { Span } from "./spans.ts";
import { cutWith, TEXT_STRATEGIES } from "./strategies.ts";

/** A chunk, before it is given its file's name and tags. */
export interface Passage extends Omit<Chunk, "filename"> {
  /** The headings above it, as `A > B`, or nothing. */
  heading: string;
  /** Words besides its text that should find it. */
  labels?: string;
}

/** The text under one heading, up to the next of any level. */
interface Section extends Span {
  bodyStart: number;
  path: Heading[];
}

/** A longer heading is cut short in paths, and so is kept as text too. */
const MAX_TITLE = 200;

/** How many of the ascending `offsets` are at or before `offset`. */
function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsets[middle]! <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function offsetsOf(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), (match) => match.index + 1);
}

function sectionsOf({ text, headings }: SourceDocument, offsetOf: (line?: number) => number): Section[] {
  const sections: Section[] = [{ start: 0, bodyStart: 0, end: offsetOf(headings[0]?.line), path: [] }];
  let path: Heading[] = [];
  headings.forEach((heading, at) => {
    const next = headings[at + 1];
    const [start, bodyStart, end] = [offsetOf(heading.line), offsetOf(heading.endLine), offsetOf(next?.line)];
    path = [...path.filter(({ level }) => level < heading.level), heading];
    if (heading.title.length > MAX_TITLE) sections.push({ start, bodyStart: start, end, path });
    else if (text.slice(bodyStart, end).trim()) sections.push({ start, bodyStart, end, path });
    // A heading with nothing under it is its own text, unless it lives on in its subsections' paths.
    else if (!next || next.level <= heading.level) sections.push({ start, bodyStart: start, end, path });
  });
  return sections;
}

function codeFacts(
  path: readonly Heading[],
  languages: readonly string[],
): Pick<Passage, "tags" | "metadata"> {
  const named = [...new Set(languages)].filter(Boolean);
  const tags = [...(languages.length > 0 ? ["code"] : []), ...named.map((language) => `code:${language}`)];
  const titles = Object.fromEntries(path.map(({ level, title }) => [`h${level}`, title.slice(0, MAX_TITLE)]));
  return { tags, metadata: { ...titles, has_code: languages.length > 0, code_languages: named } };
}

/** Cuts a document into passages. Every word of it is in one of them, or in a heading above one. */
export async function passagesOf(
  document: SourceDocument,
  settings: ChunkSettings,
  embedder: Embedder,
): Promise<Passage[]> {
  const { text, blocks, hasLines } = document;
  const name = settings.chunkingStrategy;
  if (name === "json") return jsonPassages(text);
  const strategy = TEXT_STRATEGIES[name];
  const lineStarts = [0, ...offsetsOf(text, /\n/g)];
  const pageStarts = [0, ...offsetsOf(text, /\f/g)];
  const offsetOf = (line = Infinity): number => lineStarts[line] ?? text.length;
  const blockStarts = blocks.map(({ line }) => offsetOf(line));
  const blocksIn = (start: number, end: number): [number, number] => [
    countUpTo(blockStarts, start - 1),
    countUpTo(blockStarts, end - 1),
  ];

  const passages: Passage[] = [];
  const sections = sectionsOf(strategy.wholeDocument ? { ...document, headings: [] } : document, offsetOf);
  for (const { start, bodyStart, end, path } of sections) {
    const within = { start: name === "markdown" ? start : bodyStart, end };
    const cutting = {
      ...settings,
      text,
      within,
      embedder,
      blockStarts: blockStarts.slice(...blocksIn(bodyStart, end)),
    };
    const heading = path.map(({ title }) => title.slice(0, MAX_TITLE)).join(" > ");
    for (const span of await cutWith(strategy, cutting)) {
      const startLine = countUpTo(lineStarts, span.start);
      const page = pageStarts.length > 1 ? countUpTo(pageStarts, span.start) : undefined;
      const number = (name === "page" && page) || passages.length + 1;
      const code = blocks
        .slice(...blocksIn(offsetOf(startLine - 1), span.end))
        .flatMap((block) => block.codeLanguage ?? []);
      const { tags, metadata } = name === "markdown" ? codeFacts(path, code) : { tags: [], metadata: {} };
      passages.push({
        content: text.slice(span.start, span.end),
        heading,
        section: heading || `${strategy.label} ${number}`,
        startLine: hasLines ? startLine : null,
        endLine: hasLines ? countUpTo(lineStarts, span.end - 1) : null,
        tags,
        metadata: { ...metadata, page },
      });
    }
  }
  return passages;
}
