import { exec, execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = resolve(import.meta.dirname, "../..");

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function runNode(args: string[], { cwd = ROOT, env, input }: RunOptions = {}): Promise<Outcome> {
  return new Promise((done) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
      done({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Runs one of the package's built commands. */
export function runCommand(name: keyof typeof manifest.bin, args: string[], options?: RunOptions) {
  return runNode(["--", join(ROOT, manifest.bin[name]), ...args], options);
}

/** Runs a command line, and throws with its output if it fails. */
export function shell(command, cwd, env = {}) {
  const quick = { npm_config_prefer_offline: "true", npm_config_audit: "false" };
  return promisify(exec)(command, { cwd, env: { ...process.env, ...quick, ...env } }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** A folder holding `files`, removed when the current test ends. */
export function scratchFolder(files: Record<string, string | Buffer> = {}, parent = tmpdir()): string {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "swmlkit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A scratch folder inside the package, where `import "swmlkit"` finds the build. */
export function scratchProject(files: Record<string, string | Buffer> = {}): string {
  return scratchFolder(files, join(ROOT, ".cache"));
}
