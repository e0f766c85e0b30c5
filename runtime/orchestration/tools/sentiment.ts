const POSITIVE =
  `amazing appreciate awesome best brilliant delighted easy enjoy enjoyed excellent fantastic fine
  friendly glad good grateful great happy helpful impressed love loved lovely nice perfect pleased recommend
  satisfied thank thanks wonderful`.split(/\s+/);
const NEGATIVE =
  `angry annoyed annoying awful bad broken complain complaint damaged disappointed disappointing
  frustrated frustrating furious hate hated horrible poor problem ridiculous rude sad slow terrible
  unacceptable unhappy unhelpful upset useless worse worst wrong`.split(/\s+/);
const NEGATION = /^(?:no|not|never|hardly|nothing|without|cannot)$|n['’]t$/;
/** How many words a negation reaches over, as in "not at all good". */
const REACH = 3;

/** A rough reading of English, from two word lists. A negation flips the words just after it in its clause. */
export function sentimentOf(text: string): "positive" | "negative" | "neutral" {
  let score = 0;
  let negated = 0;
  for (const word of text.toLowerCase().match(/[\p{L}'’]+|[.,;:!?]/gu) ?? []) {
    const value = Number(POSITIVE.includes(word)) - Number(NEGATIVE.includes(word));
    score += negated > 0 ? -value : value;
    negated = NEGATION.test(word) ? REACH : /^(?:[.,;:!?]|but)$/.test(word) ? 0 : negated - 1;
  }
  return score > 0 ? "positive" : score < 0 ? "negative" : "neutral";
}
