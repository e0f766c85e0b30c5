import { isObject } from "../../support/objects.ts";
import { bestRows, VectorTable } from "../vector-table.ts";
import { asText, openSqliteFile, type SqliteFile } from "./sqlite-file.ts";
import { SqliteKeywords } from "./sqlite-keywords.ts";
import { FORMAT_KEY, FORMAT_VERSION } from "./sqlite-write.ts";
import {
  type Chunk,
  type Hit,
  type IndexInfo,
  NOT_EMBEDDED,
  type Probe,
  type Store,
  type StoreQuery,
} from "./store.ts";

const TABLES = ["chunks", "chunks_fts", "synonyms", "config"];
const ROWS_PER_READ = 1024;

type Text = Buffer | null;

function floatsOf(bytes: Uint8Array): Float32Array {
  // Copied, because a view must start at a multiple of four bytes.
  return new Float32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
}

/** What every search needs in memory. */
interface Loaded {
  ids: number[];
  vectors: VectorTable;
  keywords: SqliteKeywords;
}

class SqliteStore implements Store {
  readonly label: string;
  readonly info: IndexInfo;
  readonly #file: SqliteFile;
  readonly #dimensions: number;
  #loaded?: Loaded;
  #rowsOfTag?: Map<string, number[]>;
  #idOfText?: Map<string, number>;

  constructor(label: string, file: SqliteFile) {
    this.label = label;
    this.#file = file;
    const tables = file.rows(`SELECT ${asText("name")} FROM sqlite_master`).map(String);
    const missing = TABLES.filter((table) => !tables.includes(table));
    if (missing.length > 0) throw file.damaged(`missing tables: ${missing.join(", ")}`);
    const settings = file.rows<[Text, Text]>(`SELECT ${asText("key", "value")} FROM config`);
    const config = Object.fromEntries(settings.map(([key, value]) => [String(key), String(value ?? "")]));
    if (Number(config[FORMAT_KEY]) > FORMAT_VERSION) {
      throw new Error(`${label} was built by a newer swmlkit. Upgrade swmlkit, or build the index again.`);
    }
    const [chunks, files] = file.json<[number, number]>(
      "SELECT json_array(count(*), count(DISTINCT filename)) FROM chunks",
    );
    this.info = { chunks, files, config };
    // The vectors are trusted over the config, which the Python tool gets wrong when its first chunk fails.
    this.#dimensions = (this.#sample()[0]?.vector.length ?? Number(config.embedding_dimensions)) || 1;
  }

  prepare(): Loaded {
    return (this.#loaded ??= this.#load());
  }

  async search({ vector, terms, tags, count, score }: StoreQuery): Promise<Hit[]> {
    const { ids, vectors, keywords } = this.prepare();
    const similarities = vectors.similarities(vector);
    const strengths = keywords.strengths(terms);
    const scores = new Float64Array(ids.length).fill(-Infinity);
    const rate = (row: number): void => void (scores[row] = score(similarities[row]!, strengths[row]!));
    if (tags.length === 0) for (let row = 0; row < ids.length; row++) rate(row);
    for (const tag of tags) (this.#rowsOfTag ??= this.#readTags()).get(tag)?.forEach(rate);
    return bestRows(scores, count).map((row) => ({
      chunk: this.#chunk(ids[row]!),
      score: scores[row]!,
      similarity: similarities[row]!,
    }));
  }

  async probes(): Promise<Probe[]> {
    return this.#sample();
  }

  async vectorsOf(texts: readonly string[]): Promise<(Float32Array | undefined)[]> {
    // The Python tool's vectors are not those of this column's text.
    if (!this.info.config[FORMAT_KEY]) return [];
    const idOfText = (this.#idOfText ??= new Map(
      this.#file
        .rows<[Text, number]>(`SELECT ${asText("processed_content")}, id FROM chunks`)
        .map(([text, id]) => [String(text), id]),
    ));
    return texts.map((text) => {
      const sql = `SELECT ${asText("embedding")} FROM chunks WHERE id = ?`;
      const bytes = this.#file.rows<[Text]>(sql, idOfText.get(text) ?? -1)[0]?.[0];
      return bytes?.length === this.#dimensions * 4 ? floatsOf(bytes) : undefined;
    });
  }

  async verify(): Promise<string[]> {
    const verdict = String(this.#file.rows(`SELECT ${asText("quick_check")} FROM pragma_quick_check(1)`)[0]);
    if (verdict !== "ok") throw this.#file.damaged(verdict.replaceAll("\n", " "));
    const { ids, vectors } = this.prepare();
    for (const id of ids) this.#chunk(id);
    const blank = ids.filter((_, row) => vectors.row(row).every((value) => value === 0)).length;
    return blank > 0 ? [`${blank} of the chunks ${NOT_EMBEDDED}.`] : [];
  }

  async close(): Promise<void> {
    this.#loaded = this.#rowsOfTag = this.#idOfText = undefined;
    this.#file.close();
  }

  #sample(): Probe[] {
    const rows = this.#file.rows<[Text, Text, Text, Buffer]>(`
      SELECT ${asText("content", "processed_content", "tags", "embedding")} FROM (
        SELECT * FROM chunks WHERE embedding != zeroblob(length(embedding)) LIMIT 100)
      ORDER BY length(content) LIMIT 3`);
    return rows.map(([content, processed, tags, embedding]) => {
      // The Python tool embeds either the content, or its own digest of it followed by the tags.
      const python = [String(content), [processed, ...this.#tags(tags)].join(" ")];
      return {
        texts: this.info.config[FORMAT_KEY] ? [String(processed)] : python,
        vector: floatsOf(embedding),
      };
    });
  }

  #load(): Loaded {
    const width = this.#dimensions;
    const vectors = new VectorTable(width, this.info.chunks);
    const ids: number[] = [];
    // Joined in SQLite, because each row that crosses into JavaScript costs more than its bytes do.
    const sql = `
      SELECT json_group_array(id), CAST(group_concat(iif(length(bytes) = ?1, bytes, zeroblob(?1)), '') AS BLOB)
      FROM (SELECT id, ${asText("embedding")} AS bytes FROM chunks WHERE id > ?2 ORDER BY id LIMIT ${ROWS_PER_READ})`;
    for (;;) {
      const [list, bytes] = this.#file.rows<[string, Text]>(sql, width * 4, ids.at(-1) ?? -1)[0]!;
      if (!bytes) break;
      const floats = floatsOf(bytes);
      for (let at = 0; at < floats.length; at += width) vectors.add(floats.subarray(at, at + width));
      ids.push(...JSON.parse(list));
      if (ids.length > this.info.chunks) break;
    }
    if (ids.length !== this.info.chunks) throw this.#file.damaged("its chunks do not add up");
    return {
      ids,
      vectors,
      keywords: new SqliteKeywords(this.#file, new Map(ids.map((id, row) => [id, row]))),
    };
  }

  #readTags(): Map<string, number[]> {
    const rowOfId = new Map(this.#loaded?.ids.map((id, row) => [id, row]));
    const groups = this.#file.rows<[Text, string]>(
      `SELECT ${asText("tags")}, json_group_array(id) FROM chunks GROUP BY tags`,
    );
    const rowsOfTag = new Map<string, number[]>();
    for (const [tags, ids] of groups) {
      for (const tag of this.#tags(tags)) {
        const rows = rowsOfTag.get(tag) ?? rowsOfTag.set(tag, []).get(tag)!;
        for (const id of JSON.parse(ids)) rows.push(rowOfId.get(id)!);
      }
    }
    return rowsOfTag;
  }

  #chunk(id: number): Chunk {
    const columns = asText("content", "filename", "section", "start_line", "end_line", "tags", "metadata");
    const [row] = this.#file.rows<Text[]>(`SELECT ${columns} FROM chunks WHERE id = ?`, id);
    if (!row) throw this.#file.damaged(`chunk ${id} is missing`);
    const [content, filename, section, startLine, endLine, tags, metadata] = row;
    const parsed = this.#parse(metadata);
    return {
      content: String(content),
      filename: String(filename),
      section: section ? String(section) : null,
      startLine: startLine ? Number(String(startLine)) : null,
      endLine: endLine ? Number(String(endLine)) : null,
      tags: this.#tags(tags),
      metadata: isObject(parsed) ? parsed : {},
    };
  }

  #tags(text: Text | undefined): string[] {
    const parsed = this.#parse(text);
    return Array.isArray(parsed) ? parsed.map(String) : [];
  }

  #parse(text: Text | undefined): unknown {
    try {
      return text?.length ? JSON.parse(String(text)) : undefined;
    } catch {
      throw this.#file.damaged("a chunk's tags or metadata are not JSON");
    }
  }
}

export async function openSqliteStore(path: string): Promise<Store> {
  const file = await openSqliteFile(path);
  try {
    return new SqliteStore(path, file);
  } catch (error) {
    file.close();
    throw error;
  }
}
