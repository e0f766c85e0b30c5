import { createHash } from "node:crypto";
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { importSearchPeer } from "../peers.ts";
import type { EmbeddedChunk, IndexConfig } from "./store.ts";

/** Rises when a file of ours changes meaning. The Python tool ignores the key, and its files lack it. */
export const FORMAT_KEY = "swmlkit_format";
export const FORMAT_VERSION = 1;

const SCHEMA = `
  CREATE TABLE chunks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, processed_content TEXT NOT NULL,
    keywords TEXT, language TEXT DEFAULT 'en', embedding BLOB NOT NULL, filename TEXT NOT NULL,
    section TEXT, start_line INTEGER, end_line INTEGER, tags TEXT, metadata TEXT, metadata_text TEXT,
    chunk_hash TEXT UNIQUE, created_at TEXT DEFAULT CURRENT_TIMESTAMP);
  CREATE VIRTUAL TABLE chunks_fts USING fts5(
    processed_content, keywords, metadata_text,
    content='chunks', content_rowid='id', tokenize='porter unicode61');
  CREATE TABLE synonyms (
    word TEXT, pos_tag TEXT, synonyms TEXT, language TEXT DEFAULT 'en', PRIMARY KEY (word, pos_tag, language));
  CREATE TABLE config (key TEXT PRIMARY KEY, value TEXT);
  CREATE INDEX idx_chunks_filename ON chunks(filename);
  CREATE INDEX idx_chunks_language ON chunks(language);
  CREATE INDEX idx_chunks_tags ON chunks(tags);`;

const INSERT = `
  INSERT OR IGNORE INTO chunks (content, processed_content, keywords, language, embedding, filename, section,
    start_line, end_line, tags, metadata, metadata_text, chunk_hash) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)`;

function rowOf(chunk: EmbeddedChunk, language: string): unknown[] {
  const { content, filename, section, startLine, endLine, vector } = chunk;
  const identity = [filename, section, startLine, endLine, content].map((part) => part ?? "None").join(":");
  const hash = createHash("sha256").update(identity).digest("hex").slice(0, 16);
  const embedding = Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
  const tags = JSON.stringify(chunk.tags);
  const searched = [content, chunk.embeddedText, tags, language, embedding];
  const described = [tags, JSON.stringify(chunk.metadata), chunk.labels.toLowerCase(), hash];
  return [...searched, filename, section, startLine, endLine, ...described];
}

export async function writeSqlite(
  file: string,
  config: IndexConfig,
  batches: AsyncIterable<EmbeddedChunk[]> | Iterable<EmbeddedChunk[]>,
): Promise<void> {
  const { default: Database } = await importSearchPeer(() => import("libsql"));
  mkdirSync(dirname(file), { recursive: true });
  const partial = resolve(`${file}.${process.pid}.partial`);
  // A folder that cannot be written should fail now, not after the embedding.
  closeSync(openSync(partial, "w"));
  rmSync(partial);

  // SQLite deletes a nameless database however the process ends, so a killed build leaves nothing behind.
  const database = new Database("");
  try {
    database.exec(`PRAGMA temp_store = FILE; PRAGMA page_size = 16384; BEGIN; ${SCHEMA}`);
    const setting = database.prepare("INSERT INTO config VALUES (?, ?)");
    for (const entry of Object.entries({ ...config, [FORMAT_KEY]: `${FORMAT_VERSION}` })) setting.run(entry);
    const insert = database.prepare(INSERT);
    const [language = "en"]: string[] = JSON.parse(config.languages ?? "[]");
    for await (const batch of batches) for (const chunk of batch) insert.run(rowOf(chunk, language));
    database.exec("INSERT INTO chunks_fts(chunks_fts) VALUES ('rebuild'), ('optimize'); COMMIT");

    database.prepare("VACUUM INTO ?").run([partial]);
    const written = openSync(partial, "r+");
    fsyncSync(written);
    closeSync(written);
    renameSync(partial, file);
  } finally {
    database.close();
    rmSync(partial, { force: true });
  }
}
