import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { runCommand, scratchFolder } from "../support/commands.ts";

function project(files = {}) {
  const cwd = scratchFolder({
    "app.json": '{"name":"line","dokku_host":"dokku.test"}',
    Procfile: "web: x",
    ...files,
  });
  const server = scratchFolder();
  const env = {
    PATH: join(import.meta.dirname, "fixtures") + delimiter + process.env.PATH,
    DOKKU_HOME: server,
    GIT_SSH_COMMAND: join(import.meta.dirname, "fixtures/ssh"),
    GIT_SSH_VARIANT: "simple",
    GIT_CONFIG_GLOBAL: "/dev/null",
    ...{ GIT_AUTHOR_NAME: "Test", GIT_AUTHOR_EMAIL: "test@example.com" },
    ...{ GIT_COMMITTER_NAME: "Test", GIT_COMMITTER_EMAIL: "test@example.com" },
  };
  const git = (folder, ...args) => execFileSync("git", args, { cwd: folder, env, encoding: "utf8" }).trim();
  const takeCalls = () => {
    const file = join(server, "calls");
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    rmSync(file, { force: true });
    return text
      .split("\x01")
      .slice(0, -1)
      .map((call) => call.split("\0").slice(0, -1));
  };
  const run = (...args) => runCommand("sw-agent-dokku", args, { cwd, env });
  return { cwd, remote: join(server, "line"), env, git, run, takeCalls };
}

it("deploys a new folder without its secrets, and sets a password once", async () => {
  const files = {
    ".env": "A=1",
    "sub/.env.local": "A=1",
    ".env.example": "A=",
    "node_modules/a/index.js": "",
    ".gitignore": ".env\n",
  };
  const { run, git, remote, takeCalls } = project(files);
  expect(await run("deploy")).toMatchObject({ code: 0 });
  expect(git(remote, "ls-tree", "-r", "--name-only", "main").split("\n")).toEqual([
    ".env.example",
    ".gitignore",
    "Procfile",
    "app.json",
  ]);
  expect(takeCalls().map((call) => call[1])).toEqual([
    "apps:exists",
    "apps:create",
    "config:keys",
    "config:set",
  ]);
  expect(await run("deploy")).toMatchObject({ code: 0 });
  expect(takeCalls().map((call) => call[1])).toEqual(["apps:exists", "config:keys"]);
});

it("discards the server's commits only with --force", async () => {
  const { cwd, run, git, remote } = project();
  await run("deploy");
  const deployed = git(remote, "rev-parse", "main");
  git(cwd, "commit", "--amend", "--message=Rewritten");
  expect(await run("deploy")).toMatchObject({ code: 1 });
  expect(git(remote, "rev-parse", "main")).toBe(deployed);
  await run("deploy", "--force");
  expect(git(remote, "rev-parse", "main")).toBe(git(cwd, "rev-parse", "HEAD"));
});

it("does not push a larger repository from one of its folders", async () => {
  const { cwd, git, env, takeCalls } = project({ "agent/Procfile": "web: x" });
  git(cwd, "init", "--quiet");
  const outcome = await runCommand("sw-agent-dokku", ["deploy", "-a", "line", "-H", "dokku.test"], {
    cwd: join(cwd, "agent"),
    env,
  });
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining("larger repository") });
  expect(takeCalls()).toEqual([]);
});

it("sends values as they were typed", async () => {
  const { run, takeCalls } = project();
  const unit = fc.constantFrom(..."a é'\"\\$`;&|*?~#(){}<>=!\t");
  const values = ["", "$(touch x)", ...fc.sample(fc.string({ unit }), { seed: 9, numRuns: 200 })];
  const pairs = values.map((value, index) => `KEY_${index}=${value}`);
  await run("config", "set", ...pairs);
  expect(takeCalls()).toEqual([["dokku@dokku.test", "config:set", "line", ...pairs]]);

  await run("config", "set", "PEM=a\nb=\n", "B=c");
  expect(takeCalls()).toEqual([
    ["dokku@dokku.test", "config:set", "--encoded", "line", `PEM=${btoa("a\nb=\n")}`, `B=${btoa("c")}`],
  ]);
});

it.each([
  ["logs -t -n 5", "dokku@dokku.test logs line -t --num 5", 0],
  ["config -a other -H far.test", "dokku@far.test config:show other", 0],
  ["config unset A B --no-restart", "dokku@dokku.test config:unset --no-restart line A B", 0],
  ["scale web=2", "dokku@dokku.test ps:scale line web=2", 1],
])("runs %s, and passes on its failure", async (typed, sent, code) => {
  const { run, takeCalls } = project();
  expect(await run(...typed.split(" "))).toMatchObject({ code });
  expect(takeCalls()).toEqual([sent.split(" ")]);
});

it.each([
  ["scale", "web=2;x"],
  ["logs", "--app=a b"],
  ["logs", "--host=-oX"],
  ["config", "set", "novalue"],
])("sends nothing for %s %s", async (...args) => {
  const { run, takeCalls } = project();
  expect(await run(...args)).toMatchObject({ code: 2 });
  expect(takeCalls()).toEqual([]);
});
