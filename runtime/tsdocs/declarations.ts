/** Reads the package's `.d.ts` files. `tsc` wrote them, so indentation alone shows their structure. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readLines } from "./installation.ts";

export interface Statement {
  /** With its doc comment. */
  text: string;
  code: string;
}

export interface Declaration extends Statement {
  name: string;
  file: string;
}

/** Splits lines into the statements that start at the left margin. */
function statementsIn(lines: readonly string[]): Statement[] {
  const pattern = /(?:^\/\*\*[^]*?\*\/\n)?^([^\s/})\]].*(?:\n[ })\]].*)*)/gm;
  return [...lines.join("\n").matchAll(pattern)].map(([text, code = ""]) => ({ text, code }));
}

/** A class's, interface's or object's own public members. Overloads share a name. */
export function membersOf({ code, file }: Declaration): Declaration[] {
  const inner = code.split("\n").flatMap((line) => (line.startsWith("    ") ? [line.slice(4)] : []));
  return statementsIn(inner).flatMap((member) => {
    const name = /^(?:(?:static|abstract|readonly|protected|get|set) )*"?([\w$-]+)"?[?(<:;]/.exec(
      member.code,
    )?.[1];
    return name ? [{ ...member, name, file }] : [];
  });
}

interface Link {
  /** Both are `*` for `export *`. */
  name: string;
  original: string;
  file: string;
  isExport: boolean;
}

interface Module {
  declarations: Declaration[];
  links: Link[];
}

function linksOf(code: string, file: string): Link[] {
  const [, keyword, list = "", from] =
    /^(import|export) (?:type )?(\*|\{[^}]*\})(?: from "(.*)")?;/.exec(code) ?? [];
  const target = from ? join(dirname(file), from.replace(/\.[jt]s$/, ".d.ts")) : file;
  if (!keyword || !target.endsWith(".d.ts") || !existsSync(target)) return [];
  return [...list.matchAll(/(?:type )?([\w$*]+)(?: as ([\w$]+))?/g)].map(
    ([, original = "", name = original]) => ({
      name,
      original,
      file: target,
      isExport: keyword === "export",
    }),
  );
}

const DECLARED = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|type|function|const) ([\w$]+)/;
const modules = new Map<string, Module>();

function moduleAt(file: string): Module {
  const known = modules.get(file);
  if (known) return known;
  const statements = statementsIn(readLines(file));
  const declarations = statements.flatMap((statement) => {
    const name = DECLARED.exec(statement.code)?.[1];
    return name ? [{ ...statement, name, file }] : [];
  });
  const module = { declarations, links: statements.flatMap(({ code }) => linksOf(code, file)) };
  modules.set(file, module);
  return module;
}

/** What a name means in a file, following imports. Overloads make several declarations. */
export function resolveName(file: string, name: string): Declaration[] {
  const { declarations, links } = moduleAt(file);
  const local = declarations.filter((declaration) => declaration.name === name);
  if (local.length > 0) return local;
  const link = links.find((each) => each.name === name && (each.file !== file || each.original !== name));
  if (link) return resolveName(link.file, link.original);
  return links.flatMap((each) => (each.name === "*" ? resolveName(each.file, name) : []));
}

export function exportedNames(file: string): string[] {
  const { declarations, links } = moduleAt(file);
  const own = declarations.filter(({ code }) => code.startsWith("export ")).map(({ name }) => name);
  const passed = links
    .filter(({ isExport }) => isExport)
    .flatMap((link) => (link.name === "*" ? exportedNames(link.file) : link.name));
  return [...new Set([...own, ...passed])];
}

/** The declarations that a class or interface extends, nearest first. */
export function ancestorsOf({ code, file }: Declaration): Declaration[] {
  let [head = ""] = code.split("\n", 1);
  while (/<[^<>]*>/.test(head)) head = head.replace(/<[^<>]*>/g, "");
  const names = /(?:class|interface) \S+ extends ([\w$]+(?:, [\w$]+)*)/.exec(head)?.[1]?.split(", ") ?? [];
  return names
    .flatMap((name) => resolveName(file, name))
    .flatMap((parent) => [parent, ...ancestorsOf(parent)]);
}
