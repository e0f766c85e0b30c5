/** Each escape adds one backslash before any that are already there, so removing one restores the text. */

// What opens a block at the start of a line. Emphasis does not.
const MARK = String.raw`(?=\\*(?:[-#>+_=~\`<]|\*(?!\*?[A-Za-z])))`;
const AFTER_NUMBER = String.raw`(?=\\*[.)])`;
const OPENER = new RegExp(String.raw`^( {0,3})${MARK}|^( {0,3}\d+)${AFTER_NUMBER}`, "gm");
const ESCAPED_OPENER = new RegExp(String.raw`^( {0,3})\\${MARK}|^( {0,3}\d+)\\${AFTER_NUMBER}`, "gm");

export function escapeLines(text: string): string {
  return text.replace(OPENER, "$1$2\\");
}

export function unescapeLines(text: string): string {
  return text.includes("\\") ? text.replace(ESCAPED_OPENER, "$1$2") : text;
}

/** A leading number would read back as numbering, and trailing hashes as part of the heading's mark. */
export function escapeTitle(title: string): string {
  return title.replace(/^(\d+)(?=\\*\.)|(^|\s)(?=\\*#+$)/g, "$1$2\\");
}

export function unescapeTitle(title: string): string {
  return title.replace(/^(\d+)\\(?=\\*\.)|(^|\s)\\(?=\\*#+$)/g, "$1$2");
}

/** Line endings, and spaces before them, differ by editor and mean nothing in a prompt. */
export function tidyLines(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n");
}
