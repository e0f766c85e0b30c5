/**
 * A document is serialised once, with holes for what differs from call to call. The mark is random and
 * never sent, so no text can imitate it; it reads as a URL, so the document can be validated as it is.
 */
const MARK = `https://${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}.invalid/`;

/** Stands for the service's public URL, credentials included. */
export const BASE_HOLE = `${MARK}b`;
/** Stands for the call's query and token. */
export const QUERY_HOLE = `${MARK}q`;

export function callbackUrl(path: string): string {
  return `${BASE_HOLE}${path}?${QUERY_HOLE}`;
}

export class Template {
  readonly #pieces: string[];

  constructor(json: string) {
    this.#pieces = json.split(MARK);
  }

  get hasHoles(): boolean {
    return this.#pieces.length > 1;
  }

  /** Both values must be safe inside a JSON string, as percent-encoded text is. */
  fill(base: string, query: string): string {
    return this.#pieces.reduce((json, piece) => json + (piece[0] === "b" ? base : query) + piece.slice(1));
  }
}

/** The JSON of each object and array in a document. */
export type JsonIndex = ReadonlyMap<unknown, string>;

export function indexJson(value: unknown, index = new Map<unknown, string>()): JsonIndex {
  if (typeof value === "object" && value !== null) {
    index.set(value, JSON.stringify(value));
    for (const child of Object.values(value)) indexJson(child, index);
  }
  return index;
}

/** `JSON.stringify` for plain data that shares most of its parts with an indexed document. */
export function stringifySharing(value: unknown, index: JsonIndex): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const known = index.get(value);
  if (known !== undefined) return known;
  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += (members && ",") + stringifySharing(item, index);
    return `[${members}]`;
  }
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined)
      members += `${members && ","}${JSON.stringify(key)}:${stringifySharing(item, index)}`;
  }
  return `{${members}}`;
}
