export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

/** Scales a vector to length 1, in place. One that is all zeros or not finite becomes zeros. */
export function normalise(vector: Float32Array): Float32Array {
  const scale = 1 / Math.sqrt(dot(vector, vector));
  if (!(scale > 0 && scale < Infinity)) return vector.fill(0);
  for (let at = 0; at < vector.length; at++) vector[at]! *= scale;
  return vector;
}

/** The positions of the `count` highest scores, best first. A score of `-Infinity` is left out. */
export function bestRows(scores: ArrayLike<number>, count: number): number[] {
  const byScore = (a: number, b: number): number => scores[b]! - scores[a]! || a - b;
  const best: number[] = [];
  let floor = -Infinity;
  for (let row = 0; row < scores.length; row++) {
    if (!(scores[row]! > floor)) continue;
    // Sorting only when twice the count has gathered keeps the whole pass linear.
    if (best.push(row) > 2 * count) {
      best.sort(byScore).length = count;
      floor = scores[best[count - 1]!]!;
    }
  }
  return best.sort(byScore).slice(0, count);
}

const ROWS_PER_PASS = 8;

/** Vectors of one size in one block of memory, compared exactly by cosine. Rows count from 0. */
export class VectorTable {
  readonly dimensions: number;
  #values: Float32Array;
  #size = 0;

  constructor(dimensions: number, capacity = ROWS_PER_PASS) {
    this.dimensions = dimensions;
    this.#values = new Float32Array(Math.ceil(capacity / ROWS_PER_PASS || 1) * ROWS_PER_PASS * dimensions);
  }

  get size(): number {
    return this.#size;
  }

  /** Appends a copy of `vector` and returns its row. */
  add(vector: ArrayLike<number>): number {
    this.#check(vector);
    if (this.#size * this.dimensions === this.#values.length) {
      const grown = new Float32Array(this.#values.length * 2);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.set(this.#size, vector);
    return this.#size++;
  }

  /** Replaces the vector in an existing row. */
  set(row: number, vector: ArrayLike<number>): void {
    this.#check(vector);
    this.#values.set(vector, row * this.dimensions);
    normalise(this.row(row));
  }

  /** A view of a stored vector, which has length 1. */
  row(row: number): Float32Array {
    return this.#values.subarray(row * this.dimensions, (row + 1) * this.dimensions);
  }

  /** The cosine of `query` with every row. */
  similarities(query: ArrayLike<number>): Float32Array {
    this.#check(query);
    const { dimensions: width, size } = this;
    const values = this.#values;
    const unit = normalise(Float32Array.from(query));
    const scores = new Float32Array(size + ROWS_PER_PASS);
    // Eight independent sums keep the processor busy; one would wait on each addition.
    for (let row = 0; row < size; row += ROWS_PER_PASS) {
      let [s0, s1, s2, s3, s4, s5, s6, s7] = [0, 0, 0, 0, 0, 0, 0, 0];
      for (let column = 0, first = row * width; column < width; column++, first++) {
        const factor = unit[column]!;
        let at = first;
        s0 += factor * values[at]!;
        s1 += factor * values[(at += width)]!;
        s2 += factor * values[(at += width)]!;
        s3 += factor * values[(at += width)]!;
        s4 += factor * values[(at += width)]!;
        s5 += factor * values[(at += width)]!;
        s6 += factor * values[(at += width)]!;
        s7 += factor * values[at + width]!;
      }
      scores[row] = s0;
      scores[row + 1] = s1;
      scores[row + 2] = s2;
      scores[row + 3] = s3;
      scores[row + 4] = s4;
      scores[row + 5] = s5;
      scores[row + 6] = s6;
      scores[row + 7] = s7;
    }
    return scores.subarray(0, size);
  }

  #check(vector: ArrayLike<number>): void {
    if (vector.length === this.dimensions) return;
    throw new RangeError(`Expected a vector of ${this.dimensions} dimensions, not ${vector.length}.`);
  }
}
