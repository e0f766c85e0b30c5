const { existsSync } = process.getBuiltinModule("node:fs");
const { dirname, join } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");

/** The package's `dist`, as this code is in one of the folders below it. */
export const BUILD_FOLDER = dirname(dirname(fileURLToPath(import.meta.url)));

/** Whether `import "swmlkit"` works in `folder` unaided. `require.resolve` would also count `NODE_PATH`. */
export function findsSwmlkit(folder: string): boolean {
  // A package can import itself by name, unless another package.json is nearer.
  let inScope = true;
  for (let at = folder, last = ""; at !== last; last = at, at = dirname(at)) {
    if (existsSync(join(at, "node_modules/swmlkit")) || (inScope && at === dirname(BUILD_FOLDER)))
      return true;
    inScope &&= !existsSync(join(at, "package.json"));
  }
  return false;
}
