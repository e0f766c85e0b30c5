import { setTimeout as pause } from "node:timers/promises";
import { htmlReader } from "../../search/documents/html.ts";
import { keywordsOf } from "../../search/terms.ts";
import type { Log } from "../../serve/log.ts";
import { messageOf } from "../../support/errors.ts";
import { fetchPage, type PageAccess } from "./fetch-page.ts";

export interface Reading {
  access: PageAccess;
  delayMs: number;
  pageTimeoutMs: number;
  log: Log;
}

const EXCERPT_LENGTH = 2000;
const PIECES = /\S.{0,400}(?=\s|$)|\S.{0,400}/g;
/** Parsing slows with the square of the nesting, and nothing else runs meanwhile. */
const FIRST_TAGS = /^[^<]*(?:<[^<]*){0,10000}/;

/** The pieces of a page that share most words with the query, in the page's order. */
function excerpt(text: string, query: string): string {
  const wanted = [...keywordsOf(query)];
  const pieces = [...new Set(text.match(PIECES))].map((piece, at) => {
    const lower = piece.toLowerCase();
    return { piece, at, shared: wanted.filter((word) => lower.includes(word)).length };
  });
  // An answer often follows the heading or question that holds the words.
  const worth = ({ shared, at }: (typeof pieces)[number]): number =>
    shared + (pieces[at - 1]?.shared ?? 0) / 2;
  let room = EXCERPT_LENGTH;
  const kept = pieces
    .toSorted((a, b) => worth(b) - worth(a))
    .filter(({ piece }) => (room -= piece.length + 1) >= 0);
  return kept
    .sort((a, b) => a.at - b.at)
    .map(({ piece }) => piece)
    .join("\n");
}

/** For each page an excerpt, or nothing if it could not be read in time. It never rejects. */
export async function readExcerpts(
  urls: readonly string[],
  query: string,
  reading: Reading,
  deadline: AbortSignal,
): Promise<string[]> {
  const { access, delayMs, pageTimeoutMs, log } = reading;
  const toText = await htmlReader().catch((error: unknown) =>
    log("warn", "pages_not_read", { reason: messageOf(error) }),
  );
  if (!toText) return [];
  const read = async (url: string, at: number): Promise<string> => {
    await pause(at * delayMs, undefined, { signal: deadline });
    // Not AbortSignal.any: on Node 20 its timeout can be garbage-collected before it fires.
    const page = new AbortController();
    const stop = (): void => page.abort();
    const timer = setTimeout(stop, pageTimeoutMs);
    deadline.addEventListener("abort", stop);
    try {
      const { text, isHtml } = await fetchPage(url, access, page.signal);
      return excerpt(isHtml ? toText(FIRST_TAGS.exec(text)![0]) : text, query);
    } finally {
      clearTimeout(timer);
      deadline.removeEventListener("abort", stop);
    }
  };
  const skip = (url: string, error: unknown): string => {
    log("debug", "page_not_read", { url, reason: messageOf(error) });
    return "";
  };
  return Promise.all(urls.map((url, at) => read(url, at).catch((error: unknown) => skip(url, error))));
}
