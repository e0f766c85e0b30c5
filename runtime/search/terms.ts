const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Words joined as in `max_digits`, `SKU-104` or `agent.run`. */
const COMPOUND = /(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}\p{M}]+(?:[-_./][\p{L}\p{N}\p{M}]+)+/gu;
const MAX_TERMS = 48;

const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could d did didn do
   does doesn doing don each for from had has have having he her here him his how i if in into is isn it its just
   ll m me more most my no nor not of on once only or other our out own re s same she should so some such t than that
   the their them then there these they this those to too up us ve very was we were what when where which while who
   whom why will with won would you your`.split(/\s+/),
);

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The distinct words that say what a text is about. */
export function keywordsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !STOP_WORDS.has(word)));
}

/** A query's keywords, and its compounds as phrases. Only words and spaces survive, so no operator does. */
export function queryTerms(query: string): string[] {
  const phrases = (query.match(COMPOUND) ?? []).map((compound) => wordsOf(compound).join(" "));
  const keywords = keywordsOf(query);
  return [...new Set([...(keywords.size > 0 ? keywords : wordsOf(query)), ...phrases])].slice(0, MAX_TERMS);
}

/** Each term's share of a query, given the number of chunks that hold it: the rarer, the larger. */
export function termWeights(uses: readonly number[], chunks: number): number[] {
  const rarities = uses.map((count) => Math.log(1 + (chunks - count + 0.5) / (count + 0.5)));
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  return rarities.map((rarity) => rarity / total);
}
