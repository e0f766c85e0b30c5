import fc from "fast-check";

export type Holder = Record<string, any>; // oxlint-disable-line typescript/no-explicit-any -- any JSON at all

/** Every key and index in a value, with the object or list that holds it. */
export function slotsOf(value: unknown, pointer = ""): { holder: Holder; key: string; pointer: string }[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const here = `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    return [{ holder: value, key, pointer: here }, ...slotsOf(item, here)];
  });
}

/** Picks from lists, the same way for the same seed. */
export function picker(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 100_003 });
  let used = 0;
  return <Item>(items: readonly Item[]): Item => {
    const lap = Math.floor(used / numbers.length);
    const [a, b] = [numbers[used % numbers.length]!, numbers[(used++ + lap * 7919 + 1) % numbers.length]!];
    return items[(a + b) % items.length]!;
  };
}

const SCALARS = [null, true, false, 0, 1, -1, 0.5, 2, 41, 101, 250, 901, 5000, 1e4, 1e7];
const STRINGS = ["", "x", "next", "true", "5", "5m", "${x}", "%{x}", "${x}/y", "say:a\nb", "stop", "both"];
const ODD_VALUES = [...SCALARS, ...STRINGS, [], {}, ["x"], [{}], { x: 1 }, ["a", "b", "c", "d"]];

/** Copies of the documents with one to three changes each, made of their own keys and values and some odd ones. */
export function* mutants(documents: unknown[], count: number, seed: number): Generator<unknown> {
  const pick = picker(seed);
  const pool = documents.flatMap((document) => slotsOf(document));
  const named = pool.filter(({ holder }) => !Array.isArray(holder));
  const texts = documents.map((document) => JSON.stringify(document));
  const copy = (value: unknown) => JSON.parse(JSON.stringify(value));
  for (let made = 0; made < count; made++) {
    const document = JSON.parse(pick(texts));
    for (let changes = pick([1, 1, 1, 2, 3]); changes > 0; changes--) {
      const slots = slotsOf(document);
      if (slots.length === 0) break;
      const { holder, key } = pick(slots);
      const other = pick(named);
      const change = pick(["odd", "odd", "borrow", "remove", "add", "rename", "wrap"]);
      if (change === "odd") holder[key] = copy(pick(ODD_VALUES));
      else if (change === "borrow") holder[key] = copy(other.holder[other.key]);
      else if (change === "wrap") holder[key] = [holder[key]];
      else if (Array.isArray(holder))
        holder.splice(
          Number(key),
          change === "remove" ? 1 : 0,
          ...(change === "remove" ? [] : [copy(pick(holder))]),
        );
      else if (change === "add") holder[other.key] = copy(other.holder[other.key]);
      else {
        const value = holder[key];
        delete holder[key];
        if (change === "rename") holder[other.key] = value;
      }
    }
    yield document;
  }
}
