import type { Embedder } from "../embedder.ts";
import { keywordsOf } from "../terms.ts";
import { dot, normalise } from "../vector-table.ts";
import type { ChunkingStrategy, ChunkSettings } from "./settings.ts";
import { capped, cutAt, cutBefore, runsOf, sentenceSpans, type Span, windows, wordSpans } from "./spans.ts";

export interface Cutting extends ChunkSettings {
  text: string;
  /** The stretch to cut: the text under one heading, or the whole document. */
  within: Span;
  /** Where the stretch's blocks start, in a format that has them. */
  blockStarts: number[];
  embedder: Embedder;
}

export interface Strategy {
  /** Names a chunk that has no heading, with its number. */
  label: string;
  /** Chunks run across headings. */
  wholeDocument?: boolean;
  cut(cutting: Cutting): Span[] | Promise<Span[]>;
}

const BLANK_LINE = /\n[ \t]*\n|\f/g;
const PAGE_BREAKS = [/\f/g, /^---PAGE---$/gm, /^Page \d+$/gm];
const WORDS_PER_PAGE = 500;
const CHARACTERS_PER_WORD = 6;
const QUESTION = /^(?:[-*\d. ]*Q(?:uestion)?\s?\d*[:.]|.*[?？][*_"”]*$)/s;

function sentencesOf({ text, within, splitNewlines }: Cutting): Span[] {
  return sentenceSpans(text, within, splitNewlines);
}

function textOf({ text }: Cutting, { start, end }: Span): string {
  return text.slice(start, end);
}

function bySentence(cutting: Cutting): Span[] {
  const size = cutting.maxSentencesPerChunk;
  return windows(sentencesOf(cutting), size, size === 1 ? 0 : Math.max(1, size >> 2));
}

function byPage({ text, within }: Cutting): Span[] {
  const marker = PAGE_BREAKS.find((pattern) => text.search(pattern) >= 0);
  return marker ? cutBefore(text, within, marker) : windows(wordSpans(text, within), WORDS_PER_PAGE, 0);
}

async function byMeaning(cutting: Cutting): Promise<Span[]> {
  const sentences = sentencesOf(cutting);
  const vectors = (await cutting.embedder.embed(sentences.map((span) => textOf(cutting, span)))).map(
    normalise,
  );
  return runsOf(sentences, (_, run, at) => {
    const leavesNoneAlone = run.length > 1 && at < sentences.length - 1;
    return leavesNoneAlone && dot(vectors[at - 1]!, vectors[at]!) < cutting.semanticThreshold;
  });
}

function byTopic(cutting: Cutting): Span[] {
  let topic = new Set<string>();
  return runsOf(sentencesOf(cutting), (next, run) => {
    if (run.length === 1) topic = keywordsOf(textOf(cutting, run[0]!));
    const words = [...keywordsOf(textOf(cutting, next))];
    const shared = words.filter((word) => topic.has(word)).length;
    for (const word of words) topic.add(word);
    return run.length > 1 && shared / topic.size < cutting.topicThreshold;
  });
}

/** A question starts a chunk, so that its answer stays with it. */
function byQuestion(cutting: Cutting): Span[] {
  const asks = (span: Span): boolean => QUESTION.test(textOf(cutting, span));
  return runsOf(sentencesOf(cutting), (next, run) => {
    if (asks(run.at(-1)!)) return false;
    return asks(next) || run.length >= cutting.maxSentencesPerChunk * (asks(run[0]!) ? 2 : 1);
  });
}

function byBlock({ text, within, blockStarts, chunkSize }: Cutting): Span[] {
  const blocks =
    blockStarts.length > 0 ? cutAt(text, within, blockStarts) : cutBefore(text, within, BLANK_LINE);
  // What precedes the first block is the heading, which should not stand alone.
  const firstBlock = blockStarts[0] ?? 0;
  return runsOf(blocks, (next, run) => {
    return run.at(-1)!.end > firstBlock && next.end - run[0]!.start > chunkSize * CHARACTERS_PER_WORD;
  });
}

/** No chunk is longer, whatever the strategy: it has to fit in an agent's reply. */
const MAX_CHUNK = 8000;

export const TEXT_STRATEGIES: Record<Exclude<ChunkingStrategy, "json">, Strategy> = {
  sentence: { label: "Section", cut: bySentence },
  sliding: {
    label: "Chunk",
    wholeDocument: true,
    cut: ({ text, within, chunkSize, overlapSize }) =>
      windows(wordSpans(text, within), chunkSize, overlapSize),
  },
  paragraph: { label: "Paragraph", cut: ({ text, within }) => cutBefore(text, within, BLANK_LINE) },
  page: { label: "Page", wholeDocument: true, cut: byPage },
  semantic: { label: "Semantic Section", cut: byMeaning },
  topic: { label: "Topic", cut: byTopic },
  qa: { label: "QA Section", cut: byQuestion },
  markdown: { label: "Section", cut: byBlock },
};

export async function cutWith(strategy: Strategy, cutting: Cutting): Promise<Span[]> {
  return capped(cutting.text, await strategy.cut(cutting), MAX_CHUNK);
}
