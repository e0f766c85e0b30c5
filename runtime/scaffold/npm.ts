import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../tsdocs/installation.ts";

/** `command` is fixed text. It goes through a shell because on Windows npm is a script. */
export function npm(command: string, cwd: string, env: Record<string, string> = {}): void {
  const run = spawnSync(`npm ${command}`, {
    cwd,
    shell: true,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  if (run.status !== 0) throw new Error(`"npm ${command}" failed in ${cwd}.\n${run.stderr ?? ""}`.trimEnd());
}

/** Packs a copy without scripts: npm 10 runs `prepare` even under --ignore-scripts, and it needs the sources. */
export function packSwmlkit(destination: string): void {
  const root = packageRoot();
  const { scripts: _, ...manifest }: { scripts?: unknown; files: string[] } = JSON.parse(
    readFileSync(join(root, "package.json"), "utf8"),
  );
  const copy = mkdtempSync(join(tmpdir(), "swmlkit-"));
  try {
    for (const path of [...manifest.files, "README.md", "LICENSE"])
      cpSync(join(root, path), join(copy, path), { recursive: true });
    writeFileSync(join(copy, "package.json"), JSON.stringify(manifest, null, 2));
    npm("pack --loglevel=error", copy, { npm_config_pack_destination: destination });
  } finally {
    rmSync(copy, { recursive: true });
  }
}
