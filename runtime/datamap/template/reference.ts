import { findTemplates } from "../../templates/scan.ts";

const PREFIXES = /^(?:(?:fmt_ph|lc|enc):)*/i;

/** What stands between the braces of `${lc:args.city}`. */
export interface Reference {
  /** As written, each with its colon: `lc:enc:`. */
  prefixes: string;
  path: string;
}

export function parseReference(body: string): Reference {
  const prefixes = PREFIXES.exec(body)?.[0] ?? "";
  return { prefixes, path: body.slice(prefixes.length) };
}

export function printReference({ prefixes, path }: Reference, sigil = "$"): string {
  return `${sigil}{${prefixes}${path}}`;
}

export function hasPrefix({ prefixes }: Reference, name: "fmt_ph" | "lc" | "enc"): boolean {
  return prefixes !== "" && prefixes.toLowerCase().split(":").includes(name);
}

export function encoded(reference: Reference): Reference {
  return hasPrefix(reference, "enc") ? reference : { ...reference, prefixes: `enc:${reference.prefixes}` };
}

/** Splits a path after its first name: `args[0].x` gives `args` and `[0].x`. */
export function splitRoot(path: string): [root: string, rest: string] {
  const end = path.search(/[.[]|$/);
  return [path.slice(0, end), path.slice(end)];
}

export interface WrittenReference extends Reference {
  /** The whole template, sigil and braces included. */
  text: string;
  start: number;
  /** It stands inside another template's path. */
  nested: boolean;
}

/** Every reference that the platform expands in `text`: the outermost ones, and one level inside them. */
export function referencesIn(text: string, nested = false): WrittenReference[] {
  const references: WrittenReference[] = [];
  for (const { start, end, body } of findTemplates(text)) {
    const { prefixes, path } = parseReference(body);
    references.push({ prefixes, path, text: text.slice(start, end), start, nested });
    if (!nested) for (const inner of referencesIn(body, true)) references.push(inner);
  }
  return references;
}
