import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, it, onTestFinished } from "vitest";
import { generate } from "../../codegen/generate.ts";
import { runPipeline } from "../../codegen/pipeline.ts";
import { importSchema } from "../../runtime/model/import.ts";
import { runScript, scratchCheckout } from "../support/checkout.ts";
import { ROOT, runNode, scratchFolder } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";
import { closed, history, tinySchema, upstreamSchema, withStep } from "../support/schemas.ts";
import { describeShared, SHARED } from "../support/shared.ts";

function contents(cwd: string, pattern = "{schema,generated}/**") {
  return Object.fromEntries(
    globSync(pattern, { cwd }).map((file) => [file, readFileSync(join(cwd, file), "utf8")]),
  );
}

async function serve(files: Record<string, object>) {
  const server = createServer((request, response) => {
    const file = files[request.url!];
    response.writeHead(file ? 200 : 404).end(JSON.stringify(file));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, server };
}

const tinyCalling = tinySchema({ answer: closed({}) });
const tinyMessaging = tinySchema({ reply: { type: "string" } });

describe("npm run codegen", () => {
  it("fails the check on stale files, and then restores them byte for byte", async () => {
    const cwd = scratchCheckout({ "generated/calling/stray.ts": "" });
    appendFileSync(join(cwd, "generated/calling/verbs.ts"), "// edited\n");
    const check = await runScript(cwd, "codegen", ["--check"]);
    expect(check).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("calling/verbs.ts, calling/stray.ts"),
    });
    expect((await runScript(cwd, "codegen")).code).toBe(0);
    expect(contents(cwd)).toEqual(contents(ROOT));
  });

  it("updates from the lock file's sources, and prints what changed", async () => {
    const { url } = await serve({ "/calling": tinyCalling, "/messaging": tinyMessaging });
    const cwd = scratchCheckout();
    const lock = { calling: { source: `${url}/calling` }, messaging: { source: `${url}/messaging` } };
    writeFileSync(join(cwd, "schema/lock.json"), JSON.stringify(lock));
    const { code, stdout } = await runScript(cwd, "codegen", [
      "--update",
      "--no-overlay",
      "--revision",
      "abc",
    ]);
    expect(code).toBe(0);
    expect(stdout).toContain("connect: Removed.");
    expect(JSON.parse(contents(cwd)["schema/lock.json"]!).calling).toEqual({
      ...lock.calling,
      revision: "abc",
      sha256: expect.stringMatching(/^[\da-f]{64}$/),
    });
    expect(contents(cwd)).not.toHaveProperty(["generated/calling/actions.ts"]);
  });

  it("touches nothing in the repository with --out", async () => {
    const cwd = scratchCheckout({
      "tiny.json": `\uFEFF${JSON.stringify(tinyCalling, null, 2).replaceAll("\n", "\r\n")}`,
    });
    const out = scratchFolder({ "mine.txt": "kept" });
    expect(
      (await runScript(cwd, "codegen", ["--calling", "tiny.json", "--no-overlay", "--out", out])).code,
    ).toBe(0);
    expect(contents(cwd)).toEqual(contents(ROOT));
    expect(contents(out, "**")).toMatchObject({
      "mine.txt": "kept",
      "calling/verbs.ts": expect.stringContaining("answer("),
    });
  });

  it("gives one line, and writes nothing, when the second of two imports is bad", async () => {
    const cwd = scratchCheckout({
      "good.json": JSON.stringify(tinyCalling),
      "bad.json": "sections:\n  main: []",
    });
    const outcome = await runScript(cwd, "codegen", [
      "--calling",
      "good.json",
      "--messaging",
      "bad.json",
      "--no-overlay",
    ]);
    expect(outcome).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/^codegen: bad\.json: not JSON: .*\n$/),
    });
    expect(contents(cwd)).toEqual(contents(ROOT));
  });

  it("names the cause of each bad input", async () => {
    const { url } = await serve({
      "/script": withStep({ answer: {} }),
      "/if": tinySchema({ a: { if: {} } }),
      "/messaging": tinyMessaging,
      "/tiny": tinyCalling,
    });
    const closedServer = await serve({});
    closedServer.server.close();
    const causes = {
      "missing.json": "no such file",
      [`${url}/gone`]: "the download failed: HTTP 404",
      [closedServer.url]: "the download failed: ECONNREFUSED",
      [`${url}/script`]: "not a SWML schema",
      [`${url}/if`]: 'unsupported keyword "if" at #/$defs/Method/anyOf/1/properties/a/if',
      [`${url}/messaging`]: "pass it to --messaging",
      [`${url}/tiny`]: "has lost its target",
    };
    for (const [calling, cause] of Object.entries(causes)) {
      const run = runPipeline({
        schemaFolder: join(ROOT, "schema"),
        imports: { calling },
        update: false,
        overlay: true,
      });
      await expect(run).rejects.toThrow(cause);
    }
  });
});

describeShared("npm run codegen, on upstream's schemas", () => {
  const tsc = (cwd: string) =>
    runNode(["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { cwd });

  it("has pinned them", () => {
    for (const dialect of ["calling", "messaging"]) {
      const pinned = JSON.parse(readFileSync(join(ROOT, `schema/${dialect}.model.json`), "utf8"));
      expect(importSchema(upstreamSchema(dialect))).toEqual(pinned);
    }
  });

  it("copies none of their prose", () => {
    const ours = Object.values(contents(ROOT)).join("\n");
    const raw = readFileSync(join(SHARED, "upstream/calling.json"), "utf8");
    const sentences = Array.from(
      raw.matchAll(/"(?:description|default)": "((?:\w+,? ){5}\w+)/g),
      (match) => match[1]!,
    );
    expect(sentences.length).toBeGreaterThan(300);
    expect([...new Set(sentences)].filter((sentence) => ours.includes(sentence))).toEqual([]);
  });

  it("turns a new verb into a typed builder and a guard, and the package still builds", async () => {
    const [calling, messaging] = [upstreamSchema("calling"), upstreamSchema("messaging")];
    const config = closed({ message: { type: "string" }, loudness: { type: "integer", maximum: 5 } }, [
      "message",
    ]);
    calling.$defs.SWMLMethod.anyOf.push(closed({ whisper_to: config }, ["whisper_to"]));
    messaging.$defs.SWMLMethod.anyOf.push(closed({ forward: config }, ["forward"]));
    const use = `import { swml, messaging } from "./swml/index.ts";
      swml().whisperTo({ message: "Hi" });
      messaging().forward({ message: "Hi" });
      // @ts-expect-error
      swml().whisperTo({ mesage: "Hi" });`;
    const cwd = scratchCheckout({
      "c.json": JSON.stringify(calling),
      "m.json": JSON.stringify(messaging),
      "runtime/use.ts": use,
    });
    const { stdout } = await runScript(cwd, "codegen", ["--calling", "c.json", "--messaging", "m.json"]);
    expect(stdout).toContain("whisper_to: New verb.");
    expect(await tsc(cwd)).toMatchObject({ code: 0, stdout: "" });
    const { isCallingDocument } = await import(join(cwd, "generated/calling/guards.ts"));
    const configs = [{ message: "Hi", loudness: 5 }, { message: "Hi", loudness: 6 }, {}];
    expect(configs.map((each) => isCallingDocument(withStep({ whisper_to: each })))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("breaks the build when upstream renames a field that the runtime sets", async () => {
    const renamed = JSON.stringify(upstreamSchema("calling")).replaceAll(
      '"post_prompt_url"',
      '"summary_url"',
    );
    const cwd = scratchCheckout({ "renamed.json": renamed });
    expect((await runScript(cwd, "codegen", ["--calling", "renamed.json"])).code).toBe(0);
    expect((await tsc(cwd)).stdout).toMatch(/^runtime\/.*post_prompt_url/m);
  });

  it("generates code that compiles from every earlier revision", async () => {
    const files: Record<string, string> = {};
    for (const name of history()) {
      for (const [path, text] of await generate(importSchema(upstreamSchema(name))))
        files[`${name}/${path}`] = text;
    }
    expect(await compileErrors(files, { noUnusedLocals: true })).toBe("");
  });
});
