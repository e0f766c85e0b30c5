import { LIMITS, type Limit } from "../source/limits.ts";

/** The limit that `document` breaks, if any. A value used twice counts twice, as it does on the wire. */
export function brokenLimit(document: unknown): Limit | undefined {
  let values = 0;
  let characters = 0;

  const measure = (value: unknown, depth: number, path: number): Limit | undefined => {
    if (typeof value === "string") characters += value.length;
    if (++values > LIMITS.values || characters > LIMITS.characters) return "size";
    if (path > LIMITS.path) return "path";
    if (typeof value !== "object" || value === null) return undefined;
    if (depth >= LIMITS.depth) return "depth";
    let broken: Limit | undefined;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length && !broken; index++)
        broken = measure(value[index], depth + 1, path);
      return broken;
    }
    for (const key in value) {
      characters += key.length;
      broken = measure((value as Record<string, unknown>)[key], depth + 1, path + key.length);
      if (broken) break;
    }
    return broken;
  };

  return measure(document, 0, 0);
}
