import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runScript, scratchCheckout } from "../support/checkout.ts";
import { runCommand, scratchFolder } from "../support/commands.ts";
import { closed, tinySchema } from "../support/schemas.ts";

const withLimit = (maximum) =>
  JSON.stringify(tinySchema({ connect: closed({ timeout: { type: "integer", maximum } }) }));
const FILES = {
  "old.json": withLimit(60),
  "new.json": `\uFEFF${withLimit(30)}`,
  "flows/slow.yaml":
    "sections:\n  main:\n    - connect: { timeout: 10 }\n    - connect:\n        timeout: 45\n        unknown: 1\n",
  "flows/fine.json": '{ "sections": { "main": [{ "connect": {} }] } }',
  "flows/package.json": "{}",
  "future.json": '{ "modelVersion": 2 }',
  "damaged.json": '{ "modelVersion": 1 }',
};
const swmlDiff = (...args) => runCommand("swml", ["diff", ...args], { cwd: scratchFolder(FILES) });

describe("swml diff", () => {
  it("prints one array as JSON, and fails only when asked to", async () => {
    const { code, stdout } = await swmlDiff("old.json", "new.json", "--format", "json");
    const message = "Was an integer of at most 60; is now an integer of at most 30.";
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      [{ level: "breaking", kind: "range-changed", path: "connect.timeout", message }],
    ]);
    expect((await swmlDiff("old.json", "new.json", "--fail-on", "breaking")).code).toBe(1);
    expect((await swmlDiff("new.json", "old.json", "--fail-on", "breaking")).code).toBe(0);
  });

  it("reads our model files", async () => {
    const { stdout } = await runCommand("swml", [
      "diff",
      "schema/calling.model.json",
      "generated/calling/model.json",
      "--format",
      "markdown",
    ]);
    expect(stdout).toContain("- `execute_rpc`: New verb.");
    expect(stdout).not.toContain("Breaking");
  });

  it("lists the places that the change breaks, and no older mistake", async () => {
    const { code, stdout } = await swmlDiff("old.json", "new.json", "--check", "flows");
    expect(code).toBe(1);
    expect(stdout.split("\n").filter((line) => line.includes("flows/"))).toEqual([
      '  flows/slow.yaml:5:18: "connect.timeout" must be an integer of at most 30, but is the number 45.',
    ]);
    expect(
      (await swmlDiff("new.json", "old.json", "--check", "flows/slow.yaml", "flows/fine.json")).code,
    ).toBe(0);
  });

  it.each([
    [["old.json"], 2, "Name two schemas"],
    [["old.json", "new.json", "--format", "xml"], 2, "--format takes"],
    [["old.json", "missing.json"], 1, "there is no such file"],
    [["old.json", "flows/slow.yaml"], 1, "flows/slow.yaml: not JSON"],
    [["old.json", "flows/fine.json"], 1, "not a SWML schema"],
    [["old.json", "future.json"], 1, "needs a newer swmlkit"],
    [["old.json", "damaged.json"], 1, "a damaged model file"],
  ])("explains %j", async (args, code, message) => {
    expect(await swmlDiff(...args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe("npm run api:diff", () => {
  it("adds the TypeScript surface to the wire, and suggests the bump", async () => {
    const cwd = scratchCheckout({ ".gitignore": "node_modules" });
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Base"]])
      execFileSync("git", [...identity, ...args], { cwd, stdio: "pipe" });
    expect((await runScript(cwd, "api-diff", ["--base", "HEAD"])).stdout).toContain(
      "Suggested version bump: none",
    );

    const edit = (file, from, to) =>
      writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replaceAll(from, to));
    edit("generated/calling/types.ts", "PayPrompts", "PayPrompt");
    edit("generated/messaging/verbs.ts", "MessagingReceiveConfig = {}", "MessagingReceiveConfig");
    edit("generated/messaging/model.json", '"maximum": 5', '"maximum": 9');
    const { code, stdout, stderr } = await runScript(cwd, "api-diff", [
      "--format",
      "json",
      "--fail-on",
      "breaking",
    ]);
    expect(JSON.parse(stdout).map(({ level, kind, path }) => `${level} ${kind} ${path}`)).toEqual(
      expect.arrayContaining([
        "compatible range-changed request.timeout",
        "breaking export-removed swmlkit/swml PayPrompts",
        "compatible export-added swmlkit/swml PayPrompt",
        "breaking signature-changed swmlkit/swml messagingVerbs.receive",
      ]),
    );
    expect([code, stderr]).toEqual([1, "Suggested version bump: major\n"]);
    expect((await runScript(cwd, "api-diff", ["--base", "nowhere"])).stderr).toContain(
      'git knows no commit "nowhere"',
    );
  });
});
