import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runNode, scratchFolder } from "./commands.ts";

const PARTS = [
  "package.json",
  "tsconfig.json",
  "tsconfig.build.json",
  "schema",
  "codegen",
  "generated",
  "runtime",
  "scripts",
];

/** A copy of the repository's sources that a test may change, with `files` added. */
export function scratchCheckout(files: Record<string, string> = {}): string {
  const folder = scratchFolder(files);
  for (const part of PARTS) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

/** What `npm run <script>` does for a script in `scripts/`. */
export function runScript(cwd: string, script: string, args: string[] = []) {
  return runNode(["--import", "tsx", `scripts/${script}.ts`, ...args], { cwd });
}
