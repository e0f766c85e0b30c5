import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { buildIndex, SearchServer } from "../../runtime/search/index.ts";
import { SHOP, wordEmbedder } from "../search/word-embedder.ts";
import { scratchFolder } from "../support/commands.ts";
import { describeModel } from "../support/model.ts";
import { agentWith } from "./stand-in.ts";

const SKILL = "native_vector_search";

it("searches through our own server", async () => {
  const [output, model] = [join(scratchFolder(), "shop.swsearch"), wordEmbedder()];
  await buildIndex({ sources: [scratchFolder(SHOP)], output, model });
  const server = await SearchServer.open({
    indexes: { shop: output },
    model,
    host: "127.0.0.1",
    port: 0,
    authUser: "me",
    authPassword: "pw",
  });
  onTestFinished(() => server.close());
  const { call } = agentWith(SKILL, { remote_url: (await server.listen()).replace("//", "//me:pw@") });
  expect(await call("search_knowledge", { query: "vouchers", count: 1 })).toMatch(
    /^Results for "vouchers":\n\n\[1\] refunds.md; Refunds > Gift cards; relevance 0.\d\d\nVouchers are final.$/,
  );
});

it("names a missing index before any call", async () => {
  await expect(agentWith(SKILL, { index_file: "absent.swsearch" }).agent.ready()).rejects.toThrow(
    "There is no index at absent.swsearch",
  );
});

describeModel("a local index", () => {
  it("is built at start-up, searched by meaning, and followed when it is rebuilt", async () => {
    const [source_dir, index_file] = [scratchFolder(SHOP), join(scratchFolder(), "shop.swsearch")];
    const response_format_callback = ({ results }) =>
      results.map((result) => result.content).join("|") || "none";
    const { call } = agentWith(SKILL, {
      build_index: true,
      source_dir,
      index_file,
      similarity_threshold: 0.3,
      count: 1,
      response_format_callback,
    });
    expect(await call("search_knowledge", { query: "can I get my money back" })).toContain("We repay");
    expect(await call("search_knowledge", { query: "may I bring a puppy" })).toBe("none");

    writeFileSync(join(source_dir, "pets.txt"), "Dogs are welcome inside.");
    await buildIndex({ sources: [source_dir], output: index_file });
    expect(await call("search_knowledge", { query: "may I bring a puppy" })).toBe("Dogs are welcome inside.");
  });
});
