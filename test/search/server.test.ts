import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { buildIndex, SearchServer } from "../../runtime/search/index.ts";
import { runCommand, scratchFolder } from "../support/commands.ts";
import { SHOP, wordEmbedder } from "./word-embedder.ts";

async function serving() {
  const [folder, model] = [scratchFolder(), wordEmbedder()];
  const build = (name: string, files: Record<string, string>) =>
    buildIndex({ sources: [scratchFolder(files)], output: join(folder, name), model });
  await build("shop", SHOP);
  const indexes = { shop: join(folder, "shop.swsearch") };
  const server = await SearchServer.open({
    indexes,
    model,
    host: "127.0.0.1",
    port: 0,
    authUser: "me",
    authPassword: "pw",
    envProvider: {},
  });
  onTestFinished(() => server.close());
  const url = await server.listen();
  async function post(path: string, body: unknown = {}, credentials = "me:pw") {
    const headers = { authorization: `Basic ${btoa(credentials)}`, "content-type": "application/json" };
    const reply = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) });
    return { status: reply.status, ...(await reply.json()) };
  }
  const reload = (file: string) =>
    post(`/reload_index?${new URLSearchParams({ index_name: "shop", index_path: file })}`);
  return { url, folder, build, post, reload };
}

describe("the search server", () => {
  it("answers as the protocol has it", async () => {
    const { url, post } = await serving();
    const reply = await post("/search", { query: "vouchers", index_name: "shop", tags: null });
    expect(reply).toMatchObject({ status: 200, query_analysis: { original_query: "vouchers" } });
    expect(reply.results).toHaveLength(3);
    expect(reply.results[0]).toMatchObject({
      content: "Vouchers are final.",
      metadata: { filename: "refunds.md", tags: [] },
    });
    expect(await (await fetch(`${url}/health`)).json()).toMatchObject({
      status: "healthy",
      backend: "sqlite",
      indexes: ["shop"],
    });
  });

  it("refuses, with a reason, what it cannot answer", async () => {
    const { post } = await serving();
    for (const path of ["/search", "/reload_index"])
      expect(await post(path, {}, "me:wrong")).toEqual({ status: 401, detail: "Unauthorized" });
    expect(await post("/search", { query: "a", index_name: "constructor" })).toMatchObject({ status: 404 });
    expect(await post("/search", { query: "a".repeat(70_000) })).toMatchObject({ status: 413 });
    for (const body of [
      {},
      { query: 1 },
      { query: "a", count: 1e9 },
      { query: "a", tags: "x" },
      { query: "a", similarity_threshold: "1" },
    ]) {
      expect(await post("/search", body)).toEqual({ status: 422, detail: expect.stringMatching(/^The /) });
    }
  });

  it("reloads an index, and keeps the old one if the new one is bad", async () => {
    const { folder, build, post, reload } = await serving();
    const outside = await buildIndex({
      sources: [scratchFolder(SHOP)],
      output: join(scratchFolder(), "x"),
      model: wordEmbedder(),
    });
    writeFileSync(join(folder, "bad.swsearch"), "damaged");
    for (const file of [
      `${folder}/bad.swsearch`,
      `${folder}/absent.swsearch`,
      `${folder}/a/../shop.swsearch`,
      `${outside.output}`,
    ]) {
      expect(await reload(file)).toMatchObject({ status: 400 });
    }
    await build("shop", { "a.txt": "All new." });
    expect((await post("/search", { query: "vouchers" })).results[0].content).toBe("Vouchers are final.");
    expect(await reload(join(folder, "shop.swsearch"))).toEqual({
      status: "reloaded",
      index: "shop",
      backend: "sqlite",
    });
    expect((await post("/search", { query: "vouchers" })).results).toMatchObject([{ content: "All new." }]);
  });

  it("is reached by sw-search remote", async () => {
    const { url } = await serving();
    const remote = (...flags: string[]) =>
      runCommand("sw-search", ["remote", `${url}/search`, "vouchers", "--index-name", "shop", ...flags], {
        env: { SWML_BASIC_AUTH_PASSWORD: "pw" },
      });
    expect(JSON.parse((await remote("--user", "me", "--json", "--count", "1")).stdout)).toMatchObject({
      count: 1,
      results: [{ rank: 1, content: "Vouchers are final." }],
    });
    expect(await remote()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("needs the right user and password"),
    });
  });
});
