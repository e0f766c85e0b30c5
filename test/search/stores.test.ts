import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  buildIndex,
  type BuildOptions,
  type IndexLocation,
  SearchIndex,
  type SearchOptions,
  validateIndex,
} from "../../runtime/search/index.ts";
import { runCommand, scratchFolder } from "../support/commands.ts";
import { describeModel } from "../support/model.ts";
import { describeIf } from "../support/needs.ts";
import { SHOP, wordEmbedder } from "./word-embedder.ts";

const connectionString = process.env.SWMLKIT_TEST_POSTGRES ?? "";

function behavesAsAnIndex(newLocation: () => IndexLocation) {
  async function built(files: Record<string, string>, options: Partial<BuildOptions> = {}) {
    const [folder, output, model] = [scratchFolder(files), newLocation(), wordEmbedder()];
    const build = (more: Partial<BuildOptions> = {}) =>
      buildIndex({ sources: [folder], output, model, ...options, ...more });
    await build();
    const open = async () => {
      const index = await SearchIndex.open(output, { model });
      onTestFinished(() => index.close());
      return index;
    };
    const texts = async (query: string, settings?: SearchOptions) =>
      (await (await open()).search(query, settings)).map((result) => result.content);
    return { folder, output, model, build, open, texts };
  }

  it("returns a chunk with its place", async () => {
    const { open, output } = await built(SHOP, { tags: ["shop"] });
    const [best] = await (await open()).search("gift cards");
    expect(best).toMatchObject({
      content: "Vouchers are final.",
      metadata: { filename: "refunds.md", section: "Refunds > Gift cards", start_line: 7, tags: ["shop"] },
    });
    expect(await validateIndex(output)).toMatchObject({ chunks: 4, files: 3, warnings: [] });
  });

  it("matches stems and codes by keyword, and nothing else", async () => {
    const { texts } = await built(SHOP);
    expect(await texts("opening", { ranking: "keyword" })).toEqual([SHOP["hours.txt"].trim()]);
    expect(await texts("sku-1042", { ranking: "keyword" })).toEqual([expect.stringContaining("valve")]);
    expect(await texts("zebra", { ranking: "keyword" })).toEqual([]);
    expect(await texts("valve SKU-1042", { similarityThreshold: 0.5 })).toHaveLength(1);
  });

  it("reads search operators as plain words", async () => {
    const index = await (await built(SHOP)).open();
    const operator = fc.constantFrom(
      ...`" ' * ^ : ( ) { } - + ! & | <-> \\ % ; -- \0 \ud800 AND OR NOT NEAR( content:`.split(" "),
    );
    const property = fc.asyncProperty(fc.array(operator), fc.array(operator), async (before, after) => {
      const [best] = await index.search([...before, "boiler", ...after].join(" "), { ranking: "keyword" });
      expect(best?.metadata.filename).toBe("parts/catalogue.md");
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
    expect(await index.search('"*"', { ranking: "keyword" })).toEqual([]);
  });

  it("filters by tag before ranking", async () => {
    const chunks = Array.from({ length: 600 }, (_, n) => ({
      content: `boiler valve ${n}`,
      tags: ["common"],
    }));
    chunks.push({ content: "Nothing alike here", tags: ["rare", "o'dd"] });
    const { texts } = await built({ "all.json": JSON.stringify({ chunks }) }, { chunkingStrategy: "json" });
    expect(await texts("boiler valve", { tags: ["o'dd", "absent"] })).toEqual(["Nothing alike here"]);
    expect(await texts("boiler valve", { tags: ["absent"] })).toEqual([]);
    expect(await texts("boiler valve", { count: 1000 })).toHaveLength(601);
  });

  it("returns a repeated text once, and still fills the count", async () => {
    const copies = Object.fromEntries(
      Array.from({ length: 20 }, (_, n) => [`${n}.txt`, "All rights reserved."]),
    );
    const { texts } = await built({ ...copies, "other.txt": "Your rights." });
    expect(await texts("all rights reserved", { count: 2 })).toEqual([
      "All rights reserved.",
      "Your rights.",
    ]);
  });

  it("embeds only what changed, and forgets what went", async () => {
    const { folder, model, build, texts } = await built(SHOP);
    writeFileSync(join(folder, "refunds.md"), `# New\n\nA fresh start.\n\n${SHOP["refunds.md"]}`);
    rmSync(join(folder, "hours.txt"));
    model.seen.length = 0;
    expect(await build()).toMatchObject({ chunks: 4, reused: 3 });
    // Besides the new chunk: one text to check the model, and one to learn its size.
    expect(model.seen.slice(2)).toEqual(["New\nA fresh start."]);
    expect(await texts("shop opens", { ranking: "keyword" })).toEqual([]);
    expect(await build({ model: { ...wordEmbedder("other"), name: model.name } })).toMatchObject({
      reused: 0,
    });
  });

  it("keeps the old index when a build is cut short", async () => {
    const { folder, build, output } = await built(SHOP);
    writeFileSync(join(folder, "added.txt"), "More text.");
    const stop = new AbortController();
    const onProgress = ({ filesDone }) => void (filesDone === 2 && stop.abort());
    await expect(build({ signal: stop.signal, onProgress })).rejects.toThrow("aborted");
    expect(await validateIndex(output)).toMatchObject({ chunks: 4, files: 3 });
    expect(typeof output === "string" ? readdirSync(join(output, "..")) : [output]).toHaveLength(1);
  });

  it.each([wordEmbedder("other"), wordEmbedder("", 48)])(
    "refuses a model that did not build it",
    async (model) => {
      const { output } = await built(SHOP);
      await expect(SearchIndex.open(output, { model })).rejects.toThrow(
        /does not match the model .* built with words\./,
      );
    },
  );
}

describe("a .swsearch file", () => {
  behavesAsAnIndex(() => join(scratchFolder(), "shop #1?.swsearch"));
});

describeIf(
  connectionString,
  "PostgreSQL with pgvector at SWMLKIT_TEST_POSTGRES",
  "a pgvector collection",
  () => {
    const newLocation = () => ({ connectionString, collection: `"shop's"; ${randomUUID()}` });
    behavesAsAnIndex(newLocation);

    it("says when there is no such collection", async () => {
      await expect(validateIndex(newLocation())).rejects.toThrow("has no collection");
    });

    it("keeps answering through a rebuild, then shows the new text", async () => {
      const [output, model] = [newLocation(), wordEmbedder()];
      await buildIndex({ sources: [scratchFolder(SHOP)], output, model });
      const index = await SearchIndex.open(output, { model });
      const rebuild = buildIndex({ sources: [scratchFolder({ "a.txt": "New valve." })], output, model });
      for (let n = 0; n < 30; n++) expect((await index.search("valve"))[0]?.content).toContain("valve");
      await rebuild;
      expect(await index.search("valve")).toMatchObject([{ content: "New valve." }]);
      await index.close();
    });

    describeModel("through sw-search", () => {
      it("builds and searches", async () => {
        const options = { cwd: scratchFolder(SHOP), env: { DATABASE_URL: connectionString } };
        const name = randomUUID();
        await runCommand("sw-search", [".", "--backend", "pgvector", "--output", name], options);
        const { stdout } = await runCommand(
          "sw-search",
          ["search", name, "money back", "--backend", "pgvector"],
          options,
        );
        expect(stdout).toMatch(/^1\. refunds.md:3/);
      });
    });
  },
);
