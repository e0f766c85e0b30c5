import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Database from "libsql";
import { describe, expect, it } from "vitest";
import { type EmbeddedChunk, openStore, writeStore } from "../../runtime/search/stores/store.ts";
import { scratchFolder } from "../support/commands.ts";
import { wordEmbedder } from "./word-embedder.ts";

/** Written by version 1 of the format. Never write it again: later versions must open this very file. */
const VERSION_1 = gunzipSync(readFileSync(join(import.meta.dirname, "fixtures/version-1.swsearch.gz")));

function fileOf(bytes: Buffer, sql?: string) {
  const file = join(scratchFolder(), "index.swsearch");
  writeFileSync(file, bytes);
  if (sql) new Database(file).exec(sql);
  return file;
}

async function find(file: string, term: string, tags: string[] = []) {
  const store = await openStore(file);
  try {
    const warnings = await store.verify();
    const [vector] = await wordEmbedder().embed([term]);
    const score = (similarity: number, keyword: number) => (keyword > 0 ? similarity : -Infinity);
    return { warnings, hits: await store.search({ vector: vector!, terms: [term], tags, count: 5, score }) };
  } finally {
    await store.close();
  }
}

function chunkOf(content: string, vector: Float32Array): EmbeddedChunk {
  const place = { filename: "a.txt", section: "Section 1", startLine: null, endLine: null };
  return { ...place, content, embeddedText: content, labels: "", tags: ["t"], metadata: { n: 1 }, vector };
}

describe("the .swsearch format", () => {
  it("opens a file of version 1, whole, without changing it", async () => {
    const file = fileOf(VERSION_1);
    const { hits } = await find(file, "vouchers", ["shop"]);
    expect(hits).toMatchObject([
      {
        similarity: expect.closeTo(0.408, 2),
        chunk: {
          content: "Vouchers are final.",
          filename: "refunds.md",
          section: "Refunds > Gift cards",
          startLine: 7,
          endLine: 7,
          tags: ["shop"],
          metadata: { file_type: "md" },
        },
      },
    ]);
    expect(readFileSync(file).equals(VERSION_1)).toBe(true);
  });

  it("writes rows as the Python tool reads them", async () => {
    const file = join(scratchFolder(), "new.swsearch");
    await writeStore(file, { languages: '["fr"]' }, [[chunkOf("Été", Float32Array.of(1, -2))]]);
    const sql = "SELECT hex(embedding), chunk_hash, tags, metadata, language FROM chunks";
    const hash = createHash("sha256").update("a.txt:Section 1:None:None:Été").digest("hex").slice(0, 16);
    expect(new Database(file).prepare(sql).raw().all()).toEqual([
      ["0000803F000000C0", hash, '["t"]', '{"n":1}', "fr"],
    ]);
  });

  it("finds keywords in a Python file whose FTS table was never filled", async () => {
    const file = fileOf(VERSION_1, "INSERT INTO chunks_fts(chunks_fts) VALUES ('delete-all')");
    expect((await find(file, "boilers")).hits).toHaveLength(1);
  });

  it("reads past a chunk that the Python tool failed to embed", async () => {
    const file = fileOf(
      VERSION_1,
      `UPDATE chunks SET embedding = zeroblob(3072) WHERE id = 1;
      UPDATE config SET value = '768' WHERE key = 'embedding_dimensions'`,
    );
    expect(await find(file, "vouchers")).toMatchObject({
      warnings: [expect.stringContaining("1 of the chunks have no usable vector")],
      hits: [{ similarity: expect.closeTo(0.408, 2) }],
    });
  });

  it("finds any of 12,000 chunks by its vector", async () => {
    const file = join(scratchFolder(), "large.swsearch");
    const vectorOf = (n: number) => Float32Array.from({ length: 16 }, (_, bit) => ((n >> bit) & 1) - 0.5);
    await writeStore(file, {}, [Array.from({ length: 12_000 }, (_, n) => chunkOf(`${n}`, vectorOf(n)))]);
    const store = await openStore(file);
    for (const n of [0, 1023, 1024, 9999, 10_000, 11_999]) {
      const hits = await store.search({
        vector: vectorOf(n),
        terms: [],
        tags: [],
        count: 1,
        score: (cosine) => cosine,
      });
      expect(hits[0]?.chunk.content).toBe(`${n}`);
    }
    await store.close();
  });

  it.each([
    ["text", Buffer.from("not a database, but long enough to look like one".repeat(9))],
    ["nothing", Buffer.alloc(0)],
    ["half an index", VERSION_1.subarray(0, VERSION_1.length / 2)],
  ])("says that a file of %s is damaged", async (_, bytes) => {
    await expect(find(fileOf(bytes), "valve")).rejects.toThrow(/index.swsearch is damaged .* Build it again/);
  });

  it("survives a wrong byte anywhere", async () => {
    const file = fileOf(VERSION_1);
    const used = [...VERSION_1.keys()].filter((at) => VERSION_1[at] !== 0);
    const messages = new Set<string>();
    for (let n = 0; n < used.length; n += 23) {
      writeFileSync(file, Buffer.from(VERSION_1).fill(0xff, used[n], used[n]! + 1));
      await find(file, "valve", ["shop"]).catch((error) => messages.add(error.message.replace(/ \(.*/s, "")));
    }
    expect([...messages]).toEqual([`${file} is damaged or is not a search index`]);
  });

  it("refuses a later version", async () => {
    const file = fileOf(VERSION_1, "UPDATE config SET value = '2' WHERE key = 'swmlkit_format'");
    await expect(openStore(file)).rejects.toThrow("built by a newer swmlkit");
  });
});
