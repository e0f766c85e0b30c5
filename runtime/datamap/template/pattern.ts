const POSIX_CLASSES: Record<string, string> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const RESPELLINGS: Record<string, string> = {
  "\\A": "(?<![^])",
  "\\z": "(?![^])",
  "\\Z": "(?=\\n?(?![^]))",
  "\\h": "[ \\t]",
  "(?P<": "(?<",
};

/** Atomic and recursive groups, late flags, possessive counts, and escapes that JavaScript would misread. */
const PCRE_ONLY = /\(\?(?![:=!<])|[*+?}]\+|\\[pPQKRGX]/;

export type Pattern =
  | { kind: "regexp"; regexp: RegExp }
  /** The platform never matches it. */
  | { kind: "invalid"; reason: string }
  /** It may well work on the platform, but JavaScript cannot run it. */
  | { kind: "pcre-only" };

/** Reads an expression's PCRE pattern: bare, which ignores case, or as `/pattern/flags`. */
export function compilePattern(pattern: string): Pattern {
  const delimited = pattern.startsWith("/") ? pattern : `/${pattern}/i`;
  const end = delimited.lastIndexOf("/");
  if (end === 0) return { kind: "invalid", reason: 'it starts with "/" and so needs a closing one' };
  const [inline = "", on = "", off = ""] = /^\(\?([ims]*)(?:-([ims]+))?\)/.exec(delimited.slice(1)) ?? [];
  const written = delimited.slice(end + 1).replace(/[^is]/g, "") + on;
  const flags = [..."ims"].filter((flag) => written.includes(flag) && !off.includes(flag)).join("");
  const source = delimited
    .slice(1 + inline.length, end)
    .replace(
      /\\.|\(\?P<|\[:(\w+):\]/g,
      (token, name = "") => RESPELLINGS[token] ?? POSIX_CLASSES[name] ?? token,
    );
  const syntax = source.replace(/\\[^pPQKRGX]/g, "_").replace(/\[[^\]\\]*\]/g, "_");
  if (PCRE_ONLY.test(syntax)) return { kind: "pcre-only" };
  try {
    return { kind: "regexp", regexp: new RegExp(source, flags) };
  } catch (error) {
    return { kind: "invalid", reason: String(error).replace(/^.*: /s, "").toLowerCase() };
  }
}

export function matchesEverything(pattern: string): boolean {
  return /^(?:\^?\.\*|\/\^?\.\*\/[is]*|)$/.test(pattern);
}
