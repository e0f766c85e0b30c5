import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCommand, scratchFolder, type RunOptions } from "../support/commands.ts";
import { say, script, yamlScript } from "./documents.ts";

const CLEAN = JSON.stringify(script([say("Grüß Gott, 你好")]), null, "\t");
const TYPO = yamlScript("- prompt:", "    play: say:Hi", "    max_digit: 1");
const LEGACY = yamlScript("- answer # pick up");
const FIXED = yamlScript("- answer: {} # pick up");

const swml = (args: string[], options?: RunOptions) =>
  runCommand("swml", ["validate", ...args], {
    ...options,
    env: { NO_COLOR: undefined, FORCE_COLOR: undefined, ...options?.env },
  });

it("passes clean files, whatever they are called", async () => {
  const cwd = scratchFolder({
    "a.json": `\uFEFF${CLEAN}`,
    "b.yml": `---\n${FIXED}`,
    "c.swml": CLEAN,
    d: FIXED,
  });
  const outcome = await swml(["a.json", "b.yml", "c.swml", "d"], { cwd });
  expect(outcome).toEqual({ code: 0, stdout: "", stderr: "No problems in 4 files.\n" });
});

it("underlines the mistake, in colour only when asked or on a terminal", async () => {
  const { code, stdout } = await swml(["-"], { input: TYPO });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^<stdin>:6:9: error: .*max_digits.* \[schema\/.*\]\n/);
  expect(stdout).toContain("   6 |         max_digit: 1\n     |         ^^^^^^^^^\n");
  expect((await swml(["-"], { input: TYPO, env: { FORCE_COLOR: "1" } })).stdout).toContain(
    "\u001B[31merror:",
  );
});

it("shows a window of a long line, without its control characters", async () => {
  const input = JSON.stringify(script([say("x".repeat(9000)), { "\u001B[2J": 1 }, say("y".repeat(9000))]));
  const { stdout } = await swml(["-"], { input });
  expect(stdout.length).toBeLessThan(1500);
  expect(stdout).not.toContain("\u001B");
});

it("reads the SWML in a folder, and prints one JSON array", async () => {
  const cwd = scratchFolder({
    "calls/a.yaml": TYPO,
    "calls/deep/b.json": "{",
    "calls/package.json": '{"version": "1.0.0", "main": "a.js"}',
    "calls/node_modules/c.yaml": TYPO,
    "calls/latin.yaml": Buffer.from("a: é", "latin1"),
  });
  const { code, stdout } = await swml(["calls", "calls/a.yaml", "--format", "json"], { cwd });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      file: "calls/a.yaml",
      line: 6,
      column: 9,
      pointer: "/sections/main/0/prompt/max_digit",
      suggestion: "max_digits",
    },
    { file: "calls/deep/b.json", rule: "syntax/json" },
    { file: "calls/latin.yaml", rule: "syntax/encoding" },
  ]);
});

it("writes SARIF and GitHub annotations", async () => {
  const cwd = scratchFolder({ "a b,c.yaml": TYPO });
  const sarif = JSON.parse((await swml(["a b,c.yaml", "--format=sarif"], { cwd })).stdout);
  const physicalLocation = {
    artifactLocation: { uri: "a%20b%2Cc.yaml" },
    region: { startLine: 6, startColumn: 9 },
  };
  expect(sarif).toMatchObject({
    version: "2.1.0",
    runs: [{ results: [{ level: "error", locations: [{ physicalLocation }] }] }],
  });
  const { stdout } = await swml(["a b,c.yaml", "--format=github"], { cwd });
  expect(stdout).toMatch(/^::error file=a b%2Cc\.yaml,line=6,col=9,title=schema\/[\w-]+::.*max_digits.*\n$/);
});

it("fails on a warning only with --strict, unless its rule is off", async () => {
  const input = yamlScript("- hangup: {}", "- answer: {}");
  const runs = [
    [],
    ["--strict"],
    ["--strict", "--disable", "script/unreachable-step"],
    ["--dialect", "messaging"],
  ];
  const outcomes = await Promise.all(runs.map((flags) => swml(["-", ...flags], { input })));
  expect(outcomes.map(({ code }) => code)).toEqual([0, 1, 0, 1]);
});

it("fixes a file in place, keeping its link, mode, byte order mark and line endings", async () => {
  const asWindows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const cwd = scratchFolder({ "a.yaml": asWindows(LEGACY) });
  chmodSync(join(cwd, "a.yaml"), 0o640);
  symlinkSync("a.yaml", join(cwd, "link.yaml"));
  expect(await swml(["link.yaml", "--fix", "--strict"], { cwd })).toMatchObject({ code: 0, stdout: "" });
  expect(readFileSync(join(cwd, "a.yaml"), "utf8")).toBe(asWindows(FIXED));
  expect(statSync(join(cwd, "a.yaml")).mode & 0o777).toBe(0o640);
  expect(lstatSync(join(cwd, "link.yaml")).isSymbolicLink()).toBe(true);
});

it("fixes standard input to standard output", async () => {
  const outcome = await swml(["-", "--fix"], { input: `${LEGACY}    - hangupp: {}\n` });
  expect(outcome).toMatchObject({
    code: 1,
    stdout: `${FIXED}    - hangupp: {}\n`,
    stderr: expect.stringContaining("hangup"),
  });
});

it.each([
  [[], 2, /Name a file/],
  [["-", "--format", "xml"], 2, /text, json, sarif, github/],
  [["-", "--disable", "unused-section"], 2, /script\/unused-section/],
  [["gone.yaml"], 1, /^swml: Cannot read gone\.yaml: there is no such file\.\n$/],
  [["."], 1, /no SWML/],
])("explains %j", async (args, code, message) => {
  expect(await swml(args, { cwd: scratchFolder() })).toMatchObject({
    code,
    stderr: expect.stringMatching(message),
  });
});
