import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findFiles } from "../../runtime/search/documents/find.ts";
import { buildIndex, validateIndex } from "../../runtime/search/index.ts";
import { fetchModel } from "../../runtime/search/model-files.ts";
import { standIn } from "../skills/stand-in.ts";
import { scratchFolder } from "../support/commands.ts";
import { SHOP, wordEmbedder } from "./word-embedder.ts";

describe("a build", () => {
  const build = (folder: string) =>
    buildIndex({
      sources: [folder],
      output: join(folder, "out"),
      model: wordEmbedder(),
      fileTypes: ["md", "txt", "pdf", "docx"],
    });

  it("leaves out each bad file, says why, and keeps the rest", async () => {
    const bad = {
      "a.txt": Buffer.from([0, 1, 255]),
      "b.md": " \n",
      "c.pdf": "not a PDF",
      "d.docx": "not a zip",
    };
    const { skipped, files, output } = await build(scratchFolder({ ...SHOP, ...bad }));
    const reasons = [
      /a.txt: it is not UTF-8/,
      /b.md. It holds no text/,
      /c.pdf. Invalid PDF/,
      /d.docx. .*zip/,
    ];
    expect(skipped.map(({ message }) => message)).toEqual(
      reasons.map((reason) => expect.stringMatching(reason)),
    );
    expect([files, (await validateIndex(output)).files]).toEqual([3, 3]);
  });

  it("writes nothing when there is nothing to index", async () => {
    await expect(build(scratchFolder())).rejects.toThrow("Found no files of type md, txt, pdf, docx in");
    const folder = scratchFolder({ "a.md": "" });
    await expect(build(folder)).rejects.toThrow(/Nothing could be indexed.\n.*a.md/);
    expect(readdirSync(folder)).toEqual(["a.md"]);
  });

  it("replaces a damaged index", async () => {
    expect(await build(scratchFolder({ ...SHOP, "out.swsearch": "damaged" }))).toMatchObject({
      chunks: 4,
      reused: 0,
    });
  });

  it("finds files by type and pattern, once each, under distinct names", async () => {
    const names = [
      "a/README.md",
      "a/B.MD",
      "a/x.js",
      "a/deep/drafts/c.md",
      "a/deep/old.md",
      "a/top.md",
      "a/node_modules/d.md",
      "a/.git/e.md",
      "b/README.md",
    ];
    const root = scratchFolder(Object.fromEntries(names.map((name) => [name, "text"])));
    const sources = ["a", "b", "a/B.MD", "a/x.js"].map((name) => join(root, name));
    const files = await findFiles(sources, [".md"], ["drafts", "old.*", join(root, "a/top.md")]);
    expect(files.map((file) => file.filename)).toEqual([
      "B.MD",
      join(root, "a/README.md"),
      join(root, "b/README.md"),
      "x.js",
    ]);
  });
});

describe("fetching a model", () => {
  async function hubWith(files: Record<string, string>) {
    const hub = await standIn((reply, { url = "" }) => {
      const content = files[url.replace("/resolve/main", "")];
      if (content === "cut")
        reply.writeHead(200, { "content-length": 99 }).write("part", () => reply.destroy());
      else reply.writeHead(content ? 200 : 404).end(content);
    });
    const cache = scratchFolder();
    vi.stubEnv("HF_ENDPOINT", hub.url).stubEnv("SWMLKIT_MODEL_CACHE", cache).stubEnv("HF_TOKEN", "");
    onTestFinished(() => void vi.unstubAllEnvs());
    return { ...hub, cache };
  }

  it("downloads it once, with its ONNX export", async () => {
    const { requests } = await hubWith({
      "/sentence-transformers/tiny/tokenizer.json": "{}",
      "/Xenova/tiny/onnx/model.onnx": "weights",
    });
    expect(existsSync(join(await fetchModel("tiny"), "onnx/model.onnx"))).toBe(true);
    requests.length = 0;
    await fetchModel("sentence-transformers/tiny");
    expect(requests).toEqual([]);
  });

  it("keeps nothing of a download that was cut off", async () => {
    const { cache } = await hubWith({ "/me/tiny/tokenizer.json": "{}", "/me/tiny/onnx/model.onnx": "cut" });
    await expect(fetchModel("me/tiny")).rejects.toThrow("Could not download the model me/tiny");
    expect(readdirSync(join(cache, "me"))).toEqual([]);
  });

  it("says what a folder lacks", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "tokenizer.json"), "{}");
    await expect(fetchModel(folder)).rejects.toThrow("has no onnx/model.onnx");
  });
});
