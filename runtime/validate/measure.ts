import { LIMITS, type Limit } from "../source/limits.ts";

/** The limit that `document` breaks, if any. A value used twice counts twice, as it does on the wire. */
export function brokenLimit(document: unknown): Limit | undefined {
  let values = 0;
  let characters = 0;
  let tooDeep = false;

  const fits = (value: unknown, depth: number): boolean => {
    if (++values > LIMITS.values) return false;
    if (typeof value === "string") return (characters += value.length) <= LIMITS.characters;
    if (typeof value !== "object" || value === null) return true;
    if (depth >= LIMITS.depth) return !(tooDeep = true);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) if (!fits(value[index], depth + 1)) return false;
      return true;
    }
    for (const key in value) {
      characters += key.length;
      if (!fits((value as Record<string, unknown>)[key], depth + 1)) return false;
    }
    return characters <= LIMITS.characters;
  };

  if (fits(document, 0)) return undefined;
  return tooDeep ? "depth" : "size";
}
