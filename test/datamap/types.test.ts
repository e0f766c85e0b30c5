import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { runCommand, scratchFolder } from "../support/commands.ts";
import { compileErrors } from "../support/compile.ts";

const weather = { current: { temp_f: 72 }, days: [{ summary: "Sun" }], unknown: null };

function types(args, files = {}, input?) {
  return runCommand("swml", ["types", ...args], { cwd: scratchFolder(files), input });
}

describe("swml types", () => {
  it(
    "gives types with which wrong templates, actions and steps do not compile",
    { timeout: 120_000 },
    async () => {
      const samples = {
        "weather.json": JSON.stringify(weather),
        "storm.json": JSON.stringify({ ...weather, alert: { text: "Hail" } }),
      };
      const files = {
        "weather.ts": (await types(["weather.json", "storm.json"], samples)).stdout,
        "jokes.ts": (await types(["-", "--name", "Jokes"], {}, '[{"joke":"Ha"}]')).stdout,
        "typed.ts": readFileSync(new URL("fixtures/typed.ts", import.meta.url), "utf8"),
      };
      expect(await compileErrors(files, { declaration: true })).toBe("");
    },
  );

  it("reads a file with a byte order mark and CRLF as a clean one", async () => {
    const text = JSON.stringify(weather, null, 2);
    const clean = await types(["my-api.json"], { "my-api.json": text });
    expect(clean.stdout).toMatch(/^export interface MyAPI \{/);
    expect(await types(["my-api.json"], { "my-api.json": `\uFEFF${text.replaceAll("\n", "\r\n")}` })).toEqual(
      clean,
    );
  });

  it.each([
    [[], "", 2, "Name a file"],
    [["a.json", "--name", "a b"], "{}", 2, "--name takes"],
    [["missing.json"], "", 1, "no such file"],
    [["a.json"], "", 1, "empty"],
    [["a.json"], '{"a": 1,}', 1, "a.json:1:"],
    [["a.json"], "<html>", 1, "not a JSON object or array"],
  ])("%j on %j exits %i", async (args, text, code, message) => {
    expect(await types(args, { "a.json": text })).toEqual({
      code,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});
