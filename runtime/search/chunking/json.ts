import { messageOf } from "../../support/errors.ts";
import { isObject } from "../../support/objects.ts";
import { storable } from "../documents/read.ts";
import type { Passage } from "./passages.ts";

const SHAPE = 'The json strategy needs {"chunks": [{"content": "..."}]}';

function parse(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value: unknown) => (typeof value === "string" ? storable(value) : value));
  } catch (cause) {
    throw new Error(`${SHAPE}. ${messageOf(cause)}`, { cause });
  }
}

/** Chunks that the user cut by hand. */
export function jsonPassages(text: string): Passage[] {
  const root = parse(text);
  if (!isObject(root) || !Array.isArray(root.chunks))
    throw new Error(`${SHAPE}, and it has no "chunks" list.`);
  return root.chunks.map((entry: unknown, at) => {
    if (!isObject(entry) || typeof entry.content !== "string" || !entry.content.trim()) {
      throw new Error(`${SHAPE}, and chunk ${at + 1} has no content.`);
    }
    const given = isObject(entry.metadata) ? entry.metadata : {};
    const heading = typeof given.section === "string" ? given.section : "";
    const values = Object.values(given).flat();
    return {
      content: entry.content,
      heading,
      section: heading || `Chunk ${at + 1}`,
      startLine: null,
      endLine: null,
      tags: [entry.tags, given.tags].flat().filter((tag) => typeof tag === "string"),
      labels: values.filter((value) => typeof value !== "object").join(" "),
      metadata: { ...given, chunk_id: entry.chunk_id, chunk_type: entry.type },
    };
  });
}
