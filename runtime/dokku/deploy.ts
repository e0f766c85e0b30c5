import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { configSet, dokku, runProgram, type DokkuApp } from "./remote.ts";

function gitSays(...args: string[]): string | undefined {
  const run = runProgram("git", args, "pipe");
  return run.status === 0 ? run.stdout.trim() : undefined;
}

function git(...args: string[]): void {
  // Git's progress is not our result, so all of it goes to stderr.
  if (runProgram("git", args, ["inherit", 2, 2]).status !== 0) throw new Error(`"git ${args[0]}" failed.`);
}

/** The app that the git remote `dokku` points at, if there is one. */
export function appOfRemote(): Partial<DokkuApp> {
  const url = gitSays("config", "remote.dokku.url") ?? "";
  const [, host, app] = /^dokku@([^:]+):(.+)$/.exec(url) ?? [];
  return { host, app };
}

const NEVER_COMMITTED = ["**/.env", "**/.env.*", "**/node_modules/**"];

function ensureCommit(tell: (message: string) => void): void {
  const prefix = gitSays("rev-parse", "--show-prefix");
  if (prefix) {
    throw new Error(
      `This folder is ${prefix} of a larger repository, all of which would be pushed. Run "git init" here first.`,
    );
  }
  if (prefix === undefined) git("init", "--quiet", "--initial-branch=main");
  if (gitSays("rev-parse", "--verify", "HEAD") === undefined) {
    git("add", "--", ".", ...NEVER_COMMITTED.map((pattern) => `:(exclude,glob)${pattern}`));
    if (existsSync(".env.example")) git("add", "--force", ".env.example");
    git("commit", "--quiet", "--message=Start the project");
  } else if (gitSays("status", "--porcelain")) {
    tell("Deploying the last commit. Changes since then are left out.");
  }
}

function ensureApp({ host, app }: DokkuApp, tell: (message: string) => void): void {
  if (!dokku(host, ["apps:exists", app], true).ok && !dokku(host, ["apps:create", app]).ok) {
    throw new Error(`Could not create the app "${app}".`);
  }
  const keys = dokku(host, ["config:keys", app, "--merged"], true);
  if (!keys.ok) throw new Error(`Could not read the settings of "${app}".`);
  if (/^SWML_BASIC_AUTH_PASSWORD\s*$/m.test(keys.output)) return;
  // Without one, each restart and each replica would make up a password of its own.
  const password = `SWML_BASIC_AUTH_PASSWORD=${randomBytes(24).toString("base64url")}`;
  if (!dokku(host, configSet(app, [password], false), true).ok) throw new Error("Could not set a password.");
  tell('Set a random SWML_BASIC_AUTH_PASSWORD. "sw-agent-dokku config show" prints it.');
}

/** Pushes the current folder's last commit, first creating the repository and the app where they are missing. */
export function deploy(target: DokkuApp, force: boolean, tell: (message: string) => void): void {
  if (!existsSync("Procfile"))
    throw new Error('There is no Procfile here. "sw-agent-dokku init" makes a project.');
  ensureCommit(tell);
  ensureApp(target, tell);
  const url = `dokku@${target.host}:${target.app}`;
  if (gitSays("config", "remote.dokku.url") === undefined) git("remote", "add", "dokku", url);
  git("push", ...(force ? ["--force"] : []), url, "HEAD:refs/heads/main");
}
