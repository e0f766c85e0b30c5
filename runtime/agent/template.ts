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

const HOLE = new RegExp(`(${MARK.replaceAll(".", "\\.")}[bq])`, "g");

/** JSON in order: bytes, or text that may have holes. Encoding is the slow part of sending, so bytes are kept. */
export type Template = readonly (Buffer | string)[];

export function templateOf(document: object): Template {
  return JSON.stringify(document)
    .split(HOLE)
    .map((piece, index) => (index % 2 === 0 ? Buffer.from(piece) : piece));
}

/** Both values must be safe inside a JSON string, as percent-encoded text is. */
export function fill(template: Template, base: string, query: string): Buffer {
  const baseBytes = Buffer.from(base);
  const queryBytes = Buffer.from(query);
  const bytesOf = (piece: Buffer | string): Buffer => {
    if (typeof piece !== "string") return piece;
    if (piece === BASE_HOLE) return baseBytes;
    if (piece === QUERY_HOLE) return queryBytes;
    return Buffer.from(piece.replace(HOLE, (hole) => (hole === BASE_HOLE ? base : query)));
  };
  return Buffer.concat(template.map(bytesOf));
}

/** The JSON of a document's objects and arrays, except those with holes. */
export type JsonIndex = ReadonlyMap<unknown, Buffer | string>;

/** Shorter text is encoded again faster than it is kept apart. */
const WORTH_KEEPING_AS_BYTES = 200;

export function indexJson(value: unknown, index = new Map<unknown, Buffer | string>()): JsonIndex {
  if (typeof value === "object" && value !== null) {
    const json = JSON.stringify(value);
    if (!json.includes(MARK))
      index.set(value, json.length < WORTH_KEEPING_AS_BYTES ? json : Buffer.from(json));
    for (const child of Object.values(value)) indexJson(child, index);
  }
  return index;
}

const COMMA = /* @__PURE__ */ Buffer.from(",");

/** The template of plain data that shares most of its parts with an indexed document. */
export function templateSharing(document: object, index: JsonIndex): Template {
  const pieces: (Buffer | string)[] = [];
  let text = "";
  const write = (value: unknown): void => {
    const known = typeof value === "object" && value !== null ? index.get(value) : JSON.stringify(value);
    if (typeof known === "string") text += known;
    else if (known) {
      pieces.push(text === "," ? COMMA : text, known);
      text = "";
    } else if (Array.isArray(value)) writeItems(value);
    else writeFields(value as Record<string, unknown>);
  };
  const writeItems = (items: unknown[]): void => {
    text += "[";
    for (let at = 0; at < items.length; at++) {
      if (at > 0) text += ",";
      write(items[at]);
    }
    text += "]";
  };
  const writeFields = (fields: Record<string, unknown>): void => {
    let separator = "";
    text += "{";
    for (const key of Object.keys(fields)) {
      if (fields[key] === undefined) continue;
      text += `${separator}${JSON.stringify(key)}:`;
      write(fields[key]);
      separator = ",";
    }
    text += "}";
  };
  write(document);
  return [...pieces, text];
}
