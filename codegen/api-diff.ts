import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isBreaking, type Change } from "../runtime/diff/change.ts";
import { diffModels } from "../runtime/diff/diff.ts";
import type { Report } from "../runtime/diff/render.ts";
import { readModel } from "../runtime/model/read.ts";
import { DIALECTS, type Dialect, type Model } from "../schema/model.ts";
import { diffSurfaces, readSurface } from "./surface.ts";

/** Copies a commit's files into `folder`, through an index of its own so that the checkout's is untouched. */
function exportCommit(root: string, ref: string, folder: string): void {
  const env = { ...process.env, GIT_INDEX_FILE: join(folder, ".index") };
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: root, env, stdio: "pipe" }).toString().trim();
  let commit: string;
  try {
    commit = git("rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`);
  } catch (cause) {
    throw new Error(`git knows no commit "${ref}" here. Fetch it first, or name another with --base.`, {
      cause,
    });
  }
  git("read-tree", commit);
  git("checkout-index", "--all", `--prefix=${folder}/`);
}

/** The checkout at `root` against a git ref: the wire of each dialect, then the TypeScript surface. */
export function diffAgainst(root: string, ref: string): Report[] {
  const base = mkdtempSync(join(tmpdir(), "swmlkit-base-"));
  try {
    exportCommit(root, ref, base);
    const modelIn = (folder: string, dialect: Dialect): Model => {
      const file = `generated/${dialect}/model.json`;
      if (!existsSync(join(folder, file)))
        throw new Error(`${folder === base ? ref : "The checkout"} has no ${file}.`);
      return readModel(readFileSync(join(folder, file), "utf8"));
    };
    return [
      ...DIALECTS.map((dialect) => ({
        title: `The ${dialect} schema`,
        changes: diffModels(modelIn(base, dialect), modelIn(root, dialect)),
      })),
      { title: "TypeScript exports", changes: diffSurfaces(readSurface(base), readSurface(root)) },
    ];
  } finally {
    rmSync(base, { recursive: true, force: true });
  }
}

export function suggestedBump(changes: Change[]): "major" | "minor" | "patch" | "none" {
  if (changes.some(isBreaking)) return "major";
  const isFactOnly = ({ kind }: Change): boolean => kind === "default-changed" || kind === "format-changed";
  return changes.length === 0 ? "none" : changes.every(isFactOnly) ? "patch" : "minor";
}
