import { join } from "node:path";
import { ROOT, runNode, scratchProject } from "./commands.ts";

const OPTIONS = {
  strict: true,
  noEmit: true,
  target: "es2023",
  module: "nodenext",
  types: ["node"],
  skipLibCheck: true,
  resolveJsonModule: true,
  allowImportingTsExtensions: true,
};

/**
 * Type-checks files, given by name, as a user's project that imports the built "swmlkit" (so run
 * `npm run build` first). Returns the compiler's complaints, one a line: "" when all is well.
 * Mark what must not compile with an expect-error comment.
 */
export async function compileErrors(files: Record<string, string>, options = {}): Promise<string> {
  const config = JSON.stringify({ compilerOptions: { ...OPTIONS, ...options } });
  const cwd = scratchProject({ ...files, "tsconfig.json": config });
  const { stdout, stderr } = await runNode([join(ROOT, "node_modules/typescript/bin/tsc")], { cwd });
  return stdout + stderr;
}
