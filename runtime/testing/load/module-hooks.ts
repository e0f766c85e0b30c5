/** Node module hooks that let an agent's source run as it is written. They may run on a thread of their own. */
import type { LoadFnOutput, LoadHookContext, ResolveFnOutput, ResolveHookContext } from "node:module";
import type * as Oxc from "oxc-transform";
import { findsSwmlkit } from "./installed.ts";

const { readFileSync, statSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { fileURLToPath } = process.getBuiltinModule("node:url");

export const hooksUrl = import.meta.url;

const TYPESCRIPT = /^file:[^?#]*\.[cm]?ts(?:$|[?#])/;

/** A project that compiles to CommonJS may use these beside `import`. */
const COMMONJS_NAMES = {
  __dirname: "import.meta.dirname",
  __filename: "import.meta.filename",
  require: 'process.getBuiltinModule("node:module").createRequire(import.meta.url)',
  "require.main": "null",
  module: "({ exports: {} })",
};

/** The file that TypeScript takes a relative import to mean. */
function sourceFile(specifier: string, parentUrl: string): string | undefined {
  const endings = ["", ".ts", ".js", "/index.ts", "/index.js"];
  return [specifier.replace(/\.([cm]?)js$/, ".$1ts"), ...endings.map((ending) => specifier + ending)].find(
    (candidate) => statSync(new URL(candidate, parentUrl), { throwIfNoEntry: false })?.isFile(),
  );
}

export function resolve<Next>(
  specifier: string,
  context: ResolveHookContext,
  next: (specifier: string, context: ResolveHookContext) => Next,
): Next | ResolveFnOutput {
  const { parentURL } = context;
  if (!parentURL?.startsWith("file:")) return next(specifier, context);
  if (/^swmlkit(?:$|\/)/.test(specifier) && !findsSwmlkit(fileURLToPath(new URL(".", parentURL)))) {
    return next(specifier, { ...context, parentURL: hooksUrl });
  }
  const file = TYPESCRIPT.test(parentURL) && specifier.startsWith(".") && sourceFile(specifier, parentURL);
  if (!file) return next(specifier, context);
  if (!file.endsWith(".json")) return next(file, context);
  return { url: new URL(file, parentURL).href, importAttributes: { type: "json" }, shortCircuit: true };
}

function compile(path: string): string {
  const { transformSync } = createRequire(hooksUrl)("oxc-transform") as typeof Oxc;
  const source = readFileSync(path, "utf8");
  const options = { sourceType: "module", sourcemap: true, define: COMMONJS_NAMES } as const;
  const { code, map, errors } = transformSync(path, source, options);
  const error = errors.find(({ severity }) => String(severity) === "Error");
  if (error) throw new SyntaxError(error.codeframe?.trim() ?? error.message);
  const encodedMap = Buffer.from(JSON.stringify(map)).toString("base64");
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${encodedMap}`;
}

export function load<Next>(
  url: string,
  context: LoadHookContext,
  next: (url: string, context: LoadHookContext) => Next,
): Next | LoadFnOutput {
  if (!TYPESCRIPT.test(url)) return next(url, context);
  return { format: "module", source: compile(fileURLToPath(url)), shortCircuit: true };
}
