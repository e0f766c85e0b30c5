/** Edits between two words, where swapping neighbours counts as one. */
export function editDistance(first: string, second: string): number {
  let start = 0;
  while (start < first.length && first[start] === second[start]) start++;
  const [a, b] = [first.slice(start), second.slice(start)];
  let twoBack: number[] = [];
  let previous: number[] = [];
  for (let column = 0; column <= b.length; column++) previous.push(column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const substitution = previous[column - 1]! + (a[row - 1] === b[column - 1] ? 0 : 1);
      let best = Math.min(substitution, previous[column]! + 1, current[column - 1]! + 1);
      if (row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1]) {
        best = Math.min(best, twoBack[column - 2]! + 1);
      }
      current[column] = best;
    }
    twoBack = previous;
    previous = current;
  }
  return previous[b.length]!;
}

export function withoutStyle(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** A bit for each letter that occurs. One edit adds at most one bit, and removes at most one. */
function letterBits(word: string): number {
  let bits = 0;
  for (let index = 0; index < word.length; index++) {
    const letter = (word.charCodeAt(index) | 32) - 97;
    if (letter >= 0 && letter < 26) bits |= 1 << letter;
  }
  return bits;
}

function hasMoreBitsThan(bits: number, count: number): boolean {
  while (count-- > 0) bits &= bits - 1;
  return bits !== 0;
}

function withoutDoubles(word: string): string {
  return word.replace(/(.)\1/g, "$1");
}

/** The candidates that `word` may misspell, likeliest first. Case and separators cost least. */
export function closeWords(word: string, candidates: Iterable<string>): string[] {
  const plain = withoutStyle(word);
  const allowed = plain.length < 5 ? 1 : plain.length < 12 ? 2 : 3;
  const letters = letterBits(plain);
  const close: { candidate: string; score: number }[] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > allowed + 3) continue;
    const others = letterBits(candidate);
    if (hasMoreBitsThan(letters & ~others, allowed) || hasMoreBitsThan(others & ~letters, allowed)) continue;
    const score = editDistance(plain, withoutStyle(candidate));
    if (score <= allowed) close.push({ candidate, score });
  }
  if (close.length > 1) {
    for (const each of close) {
      // Between equals, a key pressed twice is the likelier slip.
      const isDoubled = withoutDoubles(word) === withoutDoubles(each.candidate);
      each.score += editDistance(word, each.candidate) / 100 - (isDoubled ? 0.005 : 0);
    }
    close.sort((a, b) => a.score - b.score);
  }
  return close.map(({ candidate }) => candidate);
}

export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  return closeWords(word, candidates)[0];
}
