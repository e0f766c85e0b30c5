import { spawnSync, type SpawnSyncReturns, type StdioOptions } from "node:child_process";
import { codeOf } from "../support/errors.ts";

export interface DokkuApp {
  host: string;
  app: string;
}

export function runProgram(
  program: string,
  args: readonly string[],
  stdio: StdioOptions,
  cwd?: string,
): SpawnSyncReturns<string> {
  const run = spawnSync(program, args, { cwd, stdio, encoding: "utf8" });
  if (codeOf(run.error) === "ENOENT") throw new Error(`"${program}" is not installed, or not on the PATH.`);
  if (run.error) throw run.error;
  return run;
}

/** ssh joins its arguments into one line. Dokku splits it with xargs, which reads these quotes as a shell does. */
function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const SSH_FAILED = 255;

/** Runs a Dokku command. With `capture`, its output is returned rather than shown. */
export function dokku(
  host: string,
  words: readonly string[],
  capture = false,
): { ok: boolean; output: string } {
  const run = runProgram("ssh", [`dokku@${host}`, ...words.map(quoted)], capture ? "pipe" : "inherit");
  if (run.status === SSH_FAILED) throw new Error(`Could not reach dokku@${host}. ${run.stderr ?? ""}`.trim());
  return { ok: run.status === 0, output: run.stdout ?? "" };
}

/** The words of `config:set`. No quoting carries a line break through xargs, so such values go as Base64. */
export function configSet(app: string, pairs: readonly string[], restart: boolean): string[] {
  const command = restart ? ["config:set"] : ["config:set", "--no-restart"];
  if (!pairs.some((pair) => pair.includes("\n"))) return [...command, app, ...pairs];
  const encoded = pairs.map((pair) => {
    const start = pair.indexOf("=") + 1;
    return pair.slice(0, start) + Buffer.from(pair.slice(start)).toString("base64");
  });
  return [...command, "--encoded", app, ...encoded];
}
