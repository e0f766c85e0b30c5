import { randomBytes } from "node:crypto";
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { writeAgentNotes } from "../tsdocs/agent-notes.ts";
import { declarationFile } from "../tsdocs/installation.ts";
import { npm, packSwmlkit } from "./npm.ts";
import { envFile, projectFiles, TARBALL } from "./project-files.ts";
import type { Platform, ProjectOptions } from "./project.ts";

function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Writes a project. It deletes nothing, replaces files only with `force`, and never replaces `.env`. */
export async function createProject(
  folder: string,
  options: ProjectOptions,
  platform: Platform,
  force: boolean,
): Promise<void> {
  // Without declarations, the packed copy would be of no use.
  declarationFile("dist/types");
  const files = projectFiles(options, platform);
  const taken = [...Object.keys(files), TARBALL].filter((path) => isTaken(join(folder, path)));
  if (taken.length > 0 && !force) {
    throw new Error(
      `${folder} already holds ${taken.join(", ")}. Nothing was written. --force replaces them.`,
    );
  }
  await writeAgentNotes(folder, false);
  const vendor = resolve(folder, dirname(TARBALL));
  mkdirSync(vendor, { recursive: true });
  packSwmlkit(vendor);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  const env = join(folder, ".env");
  if (!isTaken(env)) writeFileSync(env, envFile(randomBytes(24).toString("base64url")), { mode: 0o600 });
}

export function installProject(folder: string): void {
  // Naming the tarball renews its checksum in a lock file that an earlier run left.
  npm(`install --no-audit --no-fund --prefer-offline ./${TARBALL}`, folder);
}
