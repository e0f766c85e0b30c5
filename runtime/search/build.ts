import { FileError } from "../source/files.ts";
import { messageOf } from "../support/errors.ts";
import { MissingPeerError } from "../support/optional.ts";
import { type Passage, passagesOf } from "./chunking/passages.ts";
import { type ChunkSettings, chunkSettings } from "./chunking/settings.ts";
import { findFiles, type SourceFile } from "./documents/find.ts";
import { fileTypeOf, readDocument } from "./documents/read.ts";
import { type Embedder, type EmbedderOptions, loadEmbedder } from "./embedder.ts";
import { reproduces } from "./model-match.ts";
import { importSearchPeer } from "./peers.ts";
import {
  type EmbeddedChunk,
  EXTENSION,
  type IndexLocation,
  openStore,
  type Store,
  writeStore,
} from "./stores/store.ts";

export interface BuildOptions extends Partial<ChunkSettings>, EmbedderOptions {
  /** Files and folders. */
  sources: readonly string[];
  /** A file, whose name gains `.swsearch` if it lacks it, or a pgvector collection. */
  output: IndexLocation;
  /** The extensions read from folders: md, txt and rst by default, or json for that strategy. */
  fileTypes?: readonly string[];
  /** Glob patterns. */
  exclude?: readonly string[];
  /** An alias (`mini`, `base`, `large`), a name on the model hub, a folder, or your own embedder. */
  model?: string | Embedder;
  /** Given to every chunk. */
  tags?: readonly string[];
  /** Recorded in the index. */
  languages?: readonly string[];
  onProgress?: (progress: BuildProgress) => void;
  signal?: AbortSignal;
}

export interface BuildProgress {
  /** The file that is being worked on. */
  file: string;
  filesDone: number;
  files: number;
  /** From 0 to 1. */
  done: number;
  chunks: number;
}

export interface BuildReport {
  output: IndexLocation;
  files: number;
  chunks: number;
  /** Chunks whose vectors came from the index that this one replaces. */
  reused: number;
  /** Files left out, each with a message that names it and says why. */
  skipped: { file: string; message: string }[];
}

const BATCH = 32;
/** Only the very same model's vectors may be mixed with new ones. */
const IDENTICAL_MODEL_COSINE = 0.9999;

/** The index being replaced, if its vectors are of use. A missing or damaged one has none. */
async function openPrevious(output: IndexLocation, embedder: Embedder): Promise<Store | undefined> {
  const store = await openStore(output).catch(() => undefined);
  if (!store) return undefined;
  const whole = await store.verify().then(
    (warnings) => warnings.length === 0,
    () => false,
  );
  if (whole && (await reproduces(embedder, store, IDENTICAL_MODEL_COSINE))) return store;
  await store.close();
  return undefined;
}

function chunksOf(
  passages: Passage[],
  filename: string,
  method: string,
  fileTags: readonly string[],
): Omit<EmbeddedChunk, "vector">[] {
  const chunks = passages.map(({ heading, labels, ...passage }, at) => {
    const { content } = passage;
    const tags = [...new Set([...fileTags, ...passage.tags])];
    const facts = { file_type: fileTypeOf(filename), chunk_method: method, chunk_index: at };
    const sizes = { chunk_size: content.length, word_count: content.split(/\s+/).length };
    return {
      ...passage,
      filename,
      tags,
      metadata: { ...facts, ...sizes, ...passage.metadata },
      embeddedText: heading ? `${heading}\n${content}` : content,
      labels: [...tags, heading, filename, labels].filter(Boolean).join(" "),
    };
  });
  // The file format holds a chunk once for each place.
  const byPlace = new Map(
    chunks.map((chunk) => [`${chunk.section}:${chunk.startLine}:${chunk.endLine}:${chunk.content}`, chunk]),
  );
  return [...byPlace.values()];
}

/** Builds an index, or replaces one whole. A file that cannot be read is left out and reported. */
export async function buildIndex(options: BuildOptions): Promise<BuildReport> {
  const settings = chunkSettings(options);
  const { sources, model, exclude = [], tags = [], languages = ["en"], signal } = options;
  const { fileTypes = settings.chunkingStrategy === "json" ? ["json"] : ["md", "txt", "rst"] } = options;
  let { output } = options;
  if (typeof output === "string" && !output.endsWith(EXTENSION)) output += EXTENSION;
  const files = await findFiles(sources, fileTypes, exclude);
  if (files.length === 0)
    throw new Error(`Found no files of type ${fileTypes.join(", ")} in ${sources.join(", ")}.`);

  // First, so that a missing package is reported with all the others, and before any download.
  if (typeof output === "string") await importSearchPeer(() => import("libsql"));
  const embedder = typeof model === "object" ? model : await loadEmbedder(model, options);
  const previous = await openPrevious(output, embedder);
  const report: BuildReport = { output, files: 0, chunks: 0, reused: 0, skipped: [] };

  async function read({ path }: SourceFile): Promise<Passage[]> {
    try {
      const passages = await passagesOf(await readDocument(path), settings, embedder);
      if (passages.length === 0) throw new Error("It holds no text.");
      report.files++;
      return passages;
    } catch (error) {
      if (error instanceof MissingPeerError) throw error;
      const message =
        error instanceof FileError ? error.message : `Cannot index ${path}. ${messageOf(error)}`;
      report.skipped.push({ file: path, message });
      return [];
    }
  }

  async function embed(chunks: Omit<EmbeddedChunk, "vector">[]): Promise<EmbeddedChunk[]> {
    const texts = chunks.map((chunk) => chunk.embeddedText);
    const stored = (await previous?.vectorsOf(texts)) ?? [];
    const changed = texts.filter((_, at) => !stored[at]);
    const fresh = changed.length > 0 ? [...(await embedder.embed(changed))] : [];
    report.chunks += chunks.length;
    report.reused += chunks.length - changed.length;
    return chunks.map((chunk, at) => ({ ...chunk, vector: stored[at] ?? fresh.shift()! }));
  }

  async function* batches(): AsyncGenerator<EmbeddedChunk[]> {
    for (const [filesDone, file] of files.entries()) {
      const chunks = chunksOf(await read(file), file.filename, settings.chunkingStrategy, tags);
      for (let at = 0; at < chunks.length; at += BATCH) {
        const done = (filesDone + at / chunks.length) / files.length;
        options.onProgress?.({
          file: file.path,
          filesDone,
          files: files.length,
          done,
          chunks: report.chunks,
        });
        signal?.throwIfAborted();
        yield await embed(chunks.slice(at, at + BATCH));
      }
    }
    signal?.throwIfAborted();
    await previous?.close();
    if (report.chunks > 0) return;
    throw new Error(
      ["Nothing could be indexed.", ...report.skipped.map(({ message }) => message)].join("\n"),
    );
  }

  try {
    const config = {
      embedding_model: embedder.name,
      embedding_dimensions: `${(await embedder.embed(["size"]))[0]?.length}`,
      chunking_strategy: settings.chunkingStrategy,
      chunk_size: `${settings.chunkSize}`,
      chunk_overlap: `${settings.overlapSize}`,
      preprocessing_version: "1.0",
      embed_text: "content",
      created_at: new Date().toISOString(),
      languages: JSON.stringify(languages),
      sources: JSON.stringify(sources),
      file_types: JSON.stringify(fileTypes),
    };
    await writeStore(output, config, batches());
    return report;
  } finally {
    await previous?.close();
  }
}
