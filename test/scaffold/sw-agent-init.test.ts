import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { ROOT, runCommand, scratchFolder } from "../support/commands.ts";

it("replaces files only with --force, and even then keeps secrets and the rest", async () => {
  const mine = {
    "line/README.md": "mine",
    "line/.env": "A=mine",
    "line/notes.txt": "mine",
    "line/AGENTS.md": "mine\n",
  };
  const cwd = scratchFolder(mine);
  const read = (file) => readFileSync(join(cwd, "line", file), "utf8");
  for (const [command, ...args] of [
    ["sw-agent-init", "line"],
    ["sw-agent-dokku", "init", "line"],
  ]) {
    expect(await runCommand(command, args, { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("README.md"),
    });
    expect(readdirSync(join(cwd, "line")).map(read).sort()).toEqual(Object.values(mine).sort());
  }

  expect(await runCommand("sw-agent-init", ["line", "--force", "--no-install"], { cwd })).toMatchObject({
    code: 0,
  });
  expect(read("README.md")).toMatch(/^# line\n/);
  expect([read(".env"), read("notes.txt")]).toEqual(["A=mine", "mine"]);
  expect(read("AGENTS.md")).toMatch(/^mine\n[^]*npx sw-tsdocs/);
  expect(
    existsSync(
      join(cwd, "line", JSON.parse(read("package.json")).dependencies.swmlkit.slice("file:".length)),
    ),
  ).toBe(true);
});

it.each([[[]], [["My Agent"]], [["../up"]], [["a", "-p", "heroku"]], [["a", "-p", "aws", "-r", "x; y"]]])(
  "writes nothing for %j",
  async (args) => {
    const cwd = scratchFolder();
    expect(await runCommand("sw-agent-init", args, { cwd })).toMatchObject({ code: 2 });
    expect(readdirSync(cwd)).toEqual([]);
  },
);

it("asks on a terminal, until each answer will do", async () => {
  const cwd = scratchFolder();
  const asTerminal = "data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true";
  const child = spawn(
    process.execPath,
    ["--import", asTerminal, join(ROOT, "dist/cli/sw-agent-init.js"), "--no-install"],
    { cwd },
  );
  onTestFinished(() => void child.kill());
  const answers = ["Bad Name", "", "gcp", "full", "europe-west1"];
  child.stderr.on("data", (text) => {
    if (/: (\S\[\d+G)?$/.test(text))
      child.stdin[answers.length > 1 ? "write" : "end"](`${answers.shift()}\n`);
  });
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(readFileSync(join(cwd, "my-agent/deploy.sh"), "utf8")).toContain("region=europe-west1");
  expect(readFileSync(join(cwd, "my-agent/.env"), "utf8")).toMatch(/PASSWORD=\S{32}/);
  expect(statSync(join(cwd, "my-agent/.env")).mode & 0o077).toBe(0);
});
