import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadEmbedder, SearchIndex, SearchServer, searchRemote } from "../../runtime/search/index.ts";
import { type EmbeddedChunk, writeStore } from "../../runtime/search/stores/store.ts";
import { normalise } from "../../runtime/search/vector-table.ts";
import { median, processCpuMilliseconds, report } from "./measure.ts";

const DIMENSIONS = 384;
const ROUNDS = 31;

let seed = 1;
const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));

/** Made-up words, as unevenly common as real ones: the commonest is in most chunks. */
function sentence(length: number): string {
  return Array.from({ length }, () => {
    const digits = [...Math.floor(50_000 ** random()).toString(36)];
    return `${digits.map((digit) => SYLLABLES[Number.parseInt(digit, 36)]).join("")}n`;
  }).join(" ");
}

const embedder = await loadEmbedder();

/** The vectors are random, but for the few with which an index checks its model. */
async function syntheticIndex(file: string, size: number): Promise<Float32Array> {
  const vectors = new Float32Array(size * DIMENSIONS);
  const chunks: EmbeddedChunk[] = [];
  for (let row = 0; row < size; row++) {
    const content = sentence(row < 3 ? 5 : 60);
    const vector = vectors.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
    if (row < 3) vector.set((await embedder.embed([content]))[0]!);
    else for (let at = 0; at < DIMENSIONS; at++) vector[at] = random() - 0.5;
    const place = { filename: `${row >> 5}.md`, section: `Section ${row}`, startLine: null, endLine: null };
    chunks.push({
      ...place,
      content,
      embeddedText: content,
      labels: "",
      tags: [`t${row % 4}`],
      metadata: {},
      vector: normalise(vector),
    });
  }
  await writeStore(file, { embedding_model: embedder.name, embedding_dimensions: `${DIMENSIONS}` }, [chunks]);
  return vectors;
}

function plainScan(vectors: Float32Array, query: Float32Array): number {
  let best = -1;
  for (let start = 0; start < vectors.length; start += DIMENSIONS) {
    let sum = 0;
    for (let at = 0; at < DIMENSIONS; at++) sum += query[at]! * vectors[start + at]!;
    if (sum > best) best = sum;
  }
  return best;
}

/** Of all threads, so the model's second core counts against us. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Each contender gets a query that nothing has seen, in turn, after a warm-up. */
async function race(contenders: Record<string, (query: string) => unknown>): Promise<Record<string, number>> {
  const times = Object.entries(contenders).map(([name, run]) => ({ name, run, samples: [] as number[] }));
  for (let round = -10; round < ROUNDS; round++) {
    for (const { run, samples } of times) {
      const query = `how do I ${sentence(5)}`;
      const start = cpuMilliseconds();
      await run(query);
      if (round >= 0) samples.push(cpuMilliseconds() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, samples }) => [name, median(samples)]));
}

const folder = mkdtempSync(join(tmpdir(), "swmlkit-bench-"));
try {
  for (const size of [10_000, 100_000]) {
    const file = join(folder, `${size}.swsearch`);
    const vectors = await syntheticIndex(file, size);
    const index = await SearchIndex.open(file);
    const auth = { user: "bench", password: "bench" };
    const server = await SearchServer.open({
      indexes: { default: file },
      host: "127.0.0.1",
      port: 0,
      authUser: auth.user,
      authPassword: auth.password,
    });
    const url = await server.listen();
    const times = await race({
      "plain scan": () => plainScan(vectors, vectors.slice(0, DIMENSIONS)),
      "embedding alone": (query) => embedder.embed([query]),
      "search()": (query) => index.search(query),
      "search() with a tag": (query) => index.search(query, { tags: ["t1"] }),
      "over HTTP": (query) => searchRemote(url, query, { auth }),
    });
    await Promise.all([server.close(), index.close()]);
    const cold = processCpuMilliseconds(
      { search: ["dist/cli/sw-search.js", "search", file, sentence(5)] },
      3,
    );
    console.log(`${size} chunks; a whole "sw-search search" takes ${Math.round(cold.search)} ms of CPU`);
    const rows = Object.entries(times).map(([name, ms]) => [
      name,
      { "CPU ms": ms, "× plain scan": ms / times["plain scan"]! },
    ]);
    report(Object.fromEntries(rows));
  }
} finally {
  rmSync(folder, { recursive: true });
}
