import { javascriptParser } from "../../libraries/parsers.ts";
import { messageOf } from "../../support/errors.ts";
import { explained } from "./explain.ts";
import { findsSwmlkit } from "./installed.ts";

const { readFileSync, realpathSync, statSync } = process.getBuiltinModule("node:fs");
const nodeModule = process.getBuiltinModule("node:module");
const { dirname, extname, resolve } = process.getBuiltinModule("node:path");
const { pathToFileURL } = process.getBuiltinModule("node:url");

/** What Node has beyond the types of its version 20. */
interface ModuleInternals {
  registerHooks?: (hooks: { resolve: unknown; load: unknown }) => void;
  _resolveFilename(request: string, ...rest: unknown[]): string;
}

const internals = nodeModule as unknown as ModuleInternals;
let hooksInstalled: Promise<void> | undefined;

async function installHooks(importer: string): Promise<void> {
  // Loaded first, the library's files need not pass through the hooks.
  await import(pathToFileURL(nodeModule.createRequire(importer).resolve("swmlkit")).href);
  const hooks = await import("./module-hooks.ts");
  process.setSourceMapsEnabled(true);
  // Before Node 22.15, hooks need a thread of their own and do not see `require`.
  if (internals.registerHooks) internals.registerHooks({ resolve: hooks.resolve, load: hooks.load });
  else nodeModule.register(hooks.hooksUrl);
}

/** Lets `require("swmlkit")` find this copy. */
function lendToRequire(): void {
  const original = internals._resolveFilename;
  const ownRequire = nodeModule.createRequire(import.meta.url);
  const names = new Map(["swmlkit", "swmlkit/swml"].map((name) => [name, ownRequire.resolve(name)]));
  internals._resolveFilename = (request, ...rest) =>
    names.get(request) ?? original.call(internals, request, ...rest);
}

/** Node does not say where in an ES module a syntax error is. */
function syntaxErrorPlace(file: string): string {
  try {
    javascriptParser().parse(readFileSync(file, "utf8"), { ecmaVersion: "latest", sourceType: "module" });
    return "";
  } catch (error) {
    return `\n  at ${file}:${(error as { loc?: { line: number } }).loc?.line}`;
  }
}

/** Imports a user's JavaScript or TypeScript file. Where swmlkit is not installed, it gets this copy. */
export async function importFile(file: string): Promise<Record<string, unknown>> {
  const path = resolve(file);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new Error(`Cannot load ${file}: ${stats ? "it is a folder" : "there is no such file"}.`);
  if (!/^\.[cm]?[jt]s$/.test(extname(path))) {
    throw new Error(`Cannot load ${file}: an agent file ends in .ts, .js, .mjs or .cjs.`);
  }
  const isInstalled = findsSwmlkit(dirname(realpathSync(path)));
  if (!isInstalled) lendToRequire();
  if (!isInstalled || path.endsWith("ts"))
    await (hooksInstalled ??= installHooks(isInstalled ? path : import.meta.url));
  return import(pathToFileURL(path).href).catch((cause: unknown) => {
    const place = cause instanceof SyntaxError && !path.endsWith("ts") ? syntaxErrorPlace(file) : "";
    throw new Error(`Cannot load ${file}: ${place ? messageOf(cause) + place : explained(cause)}`, { cause });
  });
}
