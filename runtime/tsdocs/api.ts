import manifest from "../../package.json" with { type: "json" };
import { ancestorsOf, exportedNames, membersOf, resolveName, type Declaration } from "./declarations.ts";
import { declarationFile, notFound } from "./installation.ts";
import { installedFiles } from "./pages.ts";

function entryPoints(): { specifier: string; file: string }[] {
  return Object.entries(manifest.exports).flatMap(([subpath, target]) =>
    typeof target === "string"
      ? []
      : [{ specifier: manifest.name + subpath.slice(1), file: declarationFile(target.types) }],
  );
}

export function apiIndex(): string {
  const sections = entryPoints().map(
    ({ specifier, file }) => `## ${specifier}\n\n${exportedNames(file).sort().join(", ")}`,
  );
  return ["# API", '"sw-tsdocs api <name>" prints a declaration.', ...sections].join("\n\n");
}

export function codeBlock(declarations: readonly Declaration[]): string {
  const code = declarations.map(({ text }) => text.replace(/^ +(#private;|private .*)\n/gm, "")).join("\n");
  return `\`\`\`ts\n${code}\n\`\`\``;
}

/** Public names first; then the types that only their signatures mention. */
function find(name: string): { declarations: Declaration[]; origin: string } {
  const entries = entryPoints();
  const entry = entries.find(({ file }) => exportedNames(file).includes(name));
  if (entry)
    return { declarations: resolveName(entry.file, name), origin: `Import it from "${entry.specifier}".` };
  for (const file of installedFiles("dist/types/**/*.d.ts")) {
    const declarations = resolveName(file, name);
    if (declarations.length > 0) return { declarations, origin: "It is not exported by name." };
  }
  const names = entries.flatMap(({ file }) => exportedNames(file));
  const members = entries.flatMap(({ file }) =>
    exportedNames(file).filter((owner) =>
      allMembers(resolveName(file, owner)).some((member) => member.name === name),
    ),
  );
  throw notFound(
    "export",
    name,
    members.length > 0 ? [...new Set(members)].map((owner) => `${owner}.${name}`) : names,
  );
}

function allMembers(declarations: readonly Declaration[]): Declaration[] {
  return declarations.flatMap((each) => [each, ...ancestorsOf(each)]).flatMap(membersOf);
}

/** `AgentBase`, or `FunctionResult.connect`. */
export function apiPage(query: string): string {
  const [name = "", memberName] = query.split(".");
  const { declarations, origin } = find(name);
  if (memberName === undefined) {
    const inherited = declarations.flatMap(ancestorsOf).map((parent) => {
      const names = new Set(membersOf(parent).map((member) => member.name));
      return `Inherited from ${parent.name}: ${[...names].join(", ")}`;
    });
    return [
      `# ${name}`,
      `${origin} Declared in ${declarations[0]?.file}`,
      codeBlock(declarations),
      ...inherited,
    ].join("\n\n");
  }
  const members = allMembers(declarations);
  const file = members.find((member) => member.name === memberName)?.file;
  if (!file)
    throw notFound(`member of ${name}`, memberName, [...new Set(members.map((member) => member.name))]);
  const overloads = members.filter((member) => member.name === memberName && member.file === file);
  return [`# ${query}`, `Declared in ${file}`, codeBlock(overloads)].join("\n\n");
}
