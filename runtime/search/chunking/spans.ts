/** A stretch of a document's text, by offsets. */
export interface Span {
  start: number;
  end: number;
}

/** From the first of `spans` to the last. */
export function joined(spans: readonly Span[]): Span {
  return { start: spans[0]!.start, end: spans.at(-1)!.end };
}

/** `within`, cut at each offset of `cuts`. The pieces lose their outer space, and blank ones are dropped. */
export function cutAt(text: string, within: Span, cuts: Iterable<number>): Span[] {
  let from = within.start;
  return [...cuts, within.end].flatMap((to) => {
    const piece = text.slice(from, to);
    const span = { start: to - piece.trimStart().length, end: from + piece.trimEnd().length };
    from = to;
    return span.start < span.end ? [span] : [];
  });
}

/** `within`, cut where each match of `pattern` starts. */
export function cutBefore(text: string, within: Span, pattern: RegExp): Span[] {
  const matches = text.slice(within.start, within.end).matchAll(pattern);
  return cutAt(
    text,
    within,
    Array.from(matches, (match) => within.start + match.index),
  );
}

export function wordSpans(text: string, within: Span): Span[] {
  return capped(text, cutBefore(text, within, /\s+/g), MAX_SENTENCE);
}

/** Cuts any span longer than `limit`, at a line or a space where it has one. */
export function capped(text: string, spans: readonly Span[], limit: number): Span[] {
  return spans.flatMap((span) => {
    if (span.end - span.start <= limit) return [span];
    const cuts = [];
    for (let at = span.start; span.end - at > limit;) {
      const half = at + (limit >> 1);
      const tail = text.slice(half, at + limit);
      const gap = [tail.lastIndexOf("\n"), tail.lastIndexOf(". ") + 1, tail.lastIndexOf(" ")].find(
        (n) => n > 0,
      );
      const endsMidCharacter = /[\ud800-\udbff]$/.test(tail);
      cuts.push((at = half + (gap ?? tail.length - (endsMidCharacter ? 1 : 0))));
    }
    return cutAt(text, span, cuts);
  });
}

const MAX_SENTENCE = 1000;
/** The segmenter's cost grows with the square of its input. */
const MAX_SEGMENTED = 8000;
const LIST_OR_TABLE_ROW = String.raw`\n[ \t]*(?:[-*+•]\s|\d+[.)]\s|\|)`;
/** A full stop that the segmenter would take for a sentence's end. */
const FALSE_END = /(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|vs|e\.g|i\.e)|^\d+|(?:^|\s)[A-Z])\.\s*$/;

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

/** Sentences. A list item, a table row, a page and a run of `newlines` line breaks each start one too. */
export function sentenceSpans(text: string, within: Span, newlines: number): Span[] {
  const breaks = new RegExp(String.raw`\n(?:[ \t]*\n){${newlines - 1},}|${LIST_OR_TABLE_ROW}|\f`, "g");
  const sentences = capped(text, cutBefore(text, within, breaks), MAX_SEGMENTED).flatMap((block) => {
    // To the segmenter every line break ends a sentence, even in wrapped prose.
    const segments = [...segmenter.segment(text.slice(block.start, block.end).replaceAll("\n", " "))];
    const ends = segments.filter(({ segment }) => !FALSE_END.test(segment));
    return cutAt(
      text,
      block,
      ends.map(({ index, segment }) => block.start + index + segment.length),
    );
  });
  return capped(text, sentences, MAX_SENTENCE);
}

/** Runs of `size` spans, each repeating the last `overlap` of the one before. */
export function windows(spans: readonly Span[], size: number, overlap: number): Span[] {
  const runs = [];
  for (let at = 0; at < spans.length; at += size - overlap) {
    runs.push(joined(spans.slice(at, at + size)));
    if (at + size >= spans.length) break;
  }
  return runs;
}

/** Runs of spans. `startsRun` is asked of each span but the first, with the run so far. */
export function runsOf(
  spans: readonly Span[],
  startsRun: (next: Span, run: Span[], at: number) => boolean,
): Span[] {
  const runs: Span[][] = [];
  spans.forEach((span, at) => {
    const run = runs.at(-1);
    if (run && !startsRun(span, run, at)) run.push(span);
    else runs.push([span]);
  });
  return runs.map(joined);
}
