/** The package's TypeScript surface: what can be imported, and what can be called on it. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Node, Project, ts, type ExportedDeclarations, type Symbol as TsSymbol } from "ts-morph";
import type { Change } from "../runtime/diff/change.ts";
import { sortChanges } from "../runtime/diff/diff.ts";

/** By path, such as `swmlkit/swml verbs.answer`: how many arguments a call needs, or 0. */
export type Surface = Map<string, number>;

interface Manifest {
  name: string;
  exports: Record<string, string | { types: string }>;
}

function fewestArguments(declarations: Node[]): number {
  const counts = declarations
    .filter((each) => Node.isParametered(each))
    .map((each) => each.getParameters().filter((parameter) => !parameter.isOptional()).length);
  return counts.length > 0 ? Math.min(...counts) : 0;
}

function isPublic(member: TsSymbol): boolean {
  const isHidden = (node: Node): boolean => Node.isScoped(node) && node.getScope() === "private";
  return !/^(#|__[#@]|prototype$)/.test(member.getName()) && !member.getDeclarations().some(isHidden);
}

/** Generated types are left out, since the wire diff describes their fields better. */
function membersOf(declaration: ExportedDeclarations): TsSymbol[] {
  const isHandwrittenType =
    Node.isInterfaceDeclaration(declaration) &&
    !declaration.getSourceFile().getFilePath().includes("/generated/");
  const isNamespace =
    Node.isVariableDeclaration(declaration) && Node.isObjectLiteralExpression(declaration.getInitializer());
  if (Node.isClassDeclaration(declaration)) {
    return [...declaration.getType().getProperties(), ...(declaration.getSymbol()?.getExports() ?? [])];
  }
  return isHandwrittenType || isNamespace ? declaration.getType().getProperties() : [];
}

export function readSurface(root: string): Surface {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as Manifest;
  const project = new Project({
    compilerOptions: { module: ts.ModuleKind.NodeNext, allowImportingTsExtensions: true, types: [] },
    skipLoadingLibFiles: true,
  });
  const entries = Object.entries(manifest.exports).flatMap(([subpath, target]) => {
    const file =
      typeof target === "string"
        ? ""
        : join(root, target.types.replace(/^\.\/dist\/types\/(.*)\.d\.ts$/, "$1.ts"));
    return existsSync(file)
      ? [{ name: manifest.name + subpath.slice(1), source: project.addSourceFileAtPath(file) }]
      : [];
  });
  const surface: Surface = new Map();
  for (const entry of entries) {
    for (const [name, declarations] of entry.source.getExportedDeclarations()) {
      surface.set(`${entry.name} ${name}`, fewestArguments(declarations));
      for (const member of declarations.flatMap(membersOf).filter(isPublic)) {
        surface.set(`${entry.name} ${name}.${member.getName()}`, fewestArguments(member.getDeclarations()));
      }
    }
  }
  return surface;
}

/** What only `from` has. The members of an export that came or went are not listed again. */
function onlyIn(from: Surface, other: Surface): string[] {
  const owner = (path: string): string => path.replace(/\.[^ ]*$/, "");
  return [...from.keys()].filter(
    (path) => !other.has(path) && (owner(path) === path || other.has(owner(path))),
  );
}

export function diffSurfaces(before: Surface, after: Surface): Change[] {
  const stricter = [...after].filter(([path, count]) => count > (before.get(path) ?? Infinity));
  return sortChanges([
    ...onlyIn(before, after).map((path): Change => ({
      level: "breaking",
      kind: "export-removed",
      path,
      message: "Removed or renamed.",
    })),
    ...onlyIn(after, before).map((path): Change => ({
      level: "compatible",
      kind: "export-added",
      path,
      message: "New.",
    })),
    ...stricter.map(([path, count]): Change => ({
      level: "breaking",
      kind: "signature-changed",
      path,
      message: `The number of required arguments was ${before.get(path)}; is now ${count}.`,
    })),
  ]);
}
