import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { buildIndex, SearchIndex, searchRemote } from "../../runtime/search/index.ts";
import { wordsOf } from "../../runtime/search/terms.ts";
import { ROOT, runCommand, runNode, scratchFolder } from "../support/commands.ts";
import { describeModel } from "../support/model.ts";
import { SHOP } from "./word-embedder.ts";

function start(args: string[], cwd: string, env = {}) {
  const child = spawn(process.execPath, [join(ROOT, manifest.bin["sw-search"]), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

describe("sw-search", () => {
  it.each([
    [[], 2, "Name the files or folders"],
    [["."], 1, "Found no files of type md, txt, rst in ."],
    [["absent"], 1, "There is no file or folder at absent."],
    [[".", "--chunk-size", "many"], 2, '--chunk-size takes a number; not "many"'],
    [[".", "--chunk-size", "5", "--overlap-size", "5"], 2, "The overlap must be"],
    [["validate", "bad.swsearch"], 1, "bad.swsearch is damaged"],
    [["search", "absent.swsearch", "q"], 1, "There is no index at absent.swsearch"],
    [["remote", "http://127.0.0.1", "q"], 2, "--index-name is required"],
    [["serve"], 2, "Name an index"],
  ])("%j exits %i with one clear line", async (args, code, message) => {
    const outcome = await runCommand("sw-search", args, {
      cwd: scratchFolder({ "bad.swsearch": "x".repeat(999) }),
    });
    expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringContaining(`sw-search: ${message}`) });
  });

  it("without the optional packages, names them, and an agent's remote skills still load", async () => {
    const cwd = scratchFolder({ ...SHOP, "package.json": JSON.stringify(manifest) });
    cpSync(join(ROOT, "dist"), join(cwd, "dist"), {
      recursive: true,
      filter: (path) => !path.endsWith("types"),
    });
    for (const name of Object.keys(manifest.dependencies)) {
      mkdirSync(join(cwd, "node_modules", name, ".."), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));
    }
    const { stderr } = await runNode(["dist/cli/sw-search.js", "hours.txt"], { cwd });
    expect(stderr).toMatch(
      /Run: npm install "onnxruntime-node@.*" "@huggingface\/tokenizers@.*" "libsql@.*" "markdown-it@.*"\n$/,
    );
    const script = `import { AgentBase } from "./dist/index.js";
      console.log(new AgentBase({ name: "a" }).addSkill("native_vector_search", { remote_url: "http://127.0.0.1" }).listSkills())`;
    expect((await runNode(["--input-type=module", "-e", script], { cwd })).stdout).toContain(
      "native_vector_search",
    );
  });
});

describeModel("sw-search with the real model", () => {
  it("answers questions that share no word with their answer", async () => {
    const pairs = [
      ["how do I get my money back", "Refunds are issued within five days."],
      ["may I bring a puppy", "Dogs are welcome indoors."],
      ["where can I leave my car", "Parking is free behind the building."],
      ["I forgot how to log in", "Reset your password from the account page."],
      ["anything without meat", "Vegetarian dishes are marked on the menu."],
    ];
    const folder = scratchFolder(Object.fromEntries(pairs.map(([, answer], n) => [`${n}.txt`, answer])));
    const index = await SearchIndex.open(
      (await buildIndex({ sources: [folder], output: join(folder, "index") })).output,
    );
    for (const [question, answer] of pairs) {
      expect(wordsOf(question).filter((word) => wordsOf(answer).includes(word))).toEqual([]);
      expect((await index.search(question))[0]?.content).toBe(answer);
    }
  });

  it("builds, validates, searches and serves", async () => {
    const cwd = scratchFolder({ ...SHOP, "image.txt": Buffer.from([0xff, 0]) });
    const run = (...args: string[]) => runCommand("sw-search", args, { cwd });
    expect(await run(".", "--tags", "a, b", "--validate", "--index-nlp-backend", "spacy")).toEqual({
      code: 0,
      stdout:
        "Built sources.swsearch: 4 chunks from 3 files (1 file skipped).\nThe index is valid: 4 chunks from 3 files.\n",
      stderr: expect.stringMatching(/has no effect: Intl.Segmenter.*\nwarning: Cannot read image.txt/),
    });
    const { stdout } = await run(
      "search",
      "sources.swsearch",
      "money back",
      "--count",
      "1",
      "--tags",
      "b",
      "--distance-threshold",
      "0.1",
    );
    expect(stdout).toMatch(/^1\. refunds.md:3 {2}Refunds {2}\(0\.\d\d\)\n {3}tags: a, b\n {3}We repay/);

    writeFileSync(
      join(cwd, "search_config.json"),
      JSON.stringify({ service: { port: 0, indexes: { shop: "sources.swsearch" } } }),
    );
    const server = start(["serve", "--host", "127.0.0.1"], cwd, {
      SWML_BASIC_AUTH_USER: "me",
      SWML_BASIC_AUTH_PASSWORD: "pw",
    });
    const url = /http:\S+/.exec(String(await once(server.stdout, "data")))![0];
    const [best] = await searchRemote(url, "closing time", {
      indexName: "shop",
      auth: { user: "me", password: "pw" },
    });
    expect(best?.metadata.filename).toBe("hours.txt");
  });

  it("leaves the old index whole, and nothing else, when it is killed", async () => {
    const cwd = scratchFolder(SHOP);
    await buildIndex({ sources: [cwd], output: join(cwd, "sources") });
    writeFileSync(join(cwd, "z.txt"), Array.from({ length: 20_000 }, (_, n) => `Sentence ${n}.`).join(" "));
    const state = () => [readdirSync(cwd), readFileSync(join(cwd, "sources.swsearch"), "base64")];
    const before = state();
    const build = start([".", "--verbose"], cwd);
    for await (const line of build.stderr) if (String(line).includes("z.txt")) break;
    build.kill("SIGKILL");
    expect(await once(build, "exit")).toEqual([null, "SIGKILL"]);
    expect(state()).toEqual(before);
  });
});
