import type { Marked } from "../validate-text.ts";

export type Style = "red" | "yellow" | "bold" | "dim";
export type Paint = (style: Style, text: string) => string;

/** Characters shown on each side of a mistake, as minified JSON is one long line. */
const BEFORE = 60;
const AFTER = 100;

/** A document must not be able to move the cursor, or start a line of its own in a log. */
export function printable(text: string): string {
  return text.replace(/[^ -~\u00A0-\u2029\u202F-\u2065\u206A-\uFFFF]/g, (character) =>
    /\s/.test(character) ? " " : "\uFFFD",
  );
}

const WIDE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\u30FC\uFF01-\uFF60]`;
const COMBINING = String.raw`\p{M}`;

/** Terminal cells. As literals, these patterns would take milliseconds to load for plain text too. */
function width(text: string): number {
  if (/^[ -~…]*$/.test(text)) return text.length;
  return [...text.replace(new RegExp(WIDE, "gu"), "  ").replace(new RegExp(COMBINING, "gu"), "")].length;
}

function codeFrame(source: string, { diagnostic, span }: Marked, paint: Paint, colour: Style): string {
  const { line = 1, column = 1 } = diagnostic;
  const shown = Math.min(column - 1, BEFORE);
  const before = (shown < column - 1 ? "…" : "") + printable(source.slice(span.start - shown, span.start));
  const rest = /^[^\r\n]*/.exec(source.slice(span.start, span.start + AFTER + 1))![0];
  const after = printable(rest.length > AFTER ? `${rest.slice(0, AFTER)}…` : rest);
  if ((before + after).trim() === "") return "";
  const underline = "^".repeat(Math.max(1, width(after.slice(0, span.end - span.start).trimEnd())));
  const number = String(line).padStart(4);
  return [
    `${paint("dim", `${number} |`)} ${before}${after}\n`,
    `${paint("dim", `${" ".repeat(number.length)} |`)} ${" ".repeat(width(before))}${paint(colour, underline)}\n`,
  ].join("");
}

/** A diagnostic in the `file:line:column` form that editors link, above the line that it is about. */
export function formatText(source: string, marked: Marked, paint: Paint = (_style, text) => text): string {
  const { file, line, column, severity, message, rule } = marked.diagnostic;
  const colour = severity === "error" ? "red" : "yellow";
  const place = printable([file, line, column].filter((part) => part !== undefined).join(":"));
  const heading = `${paint("bold", `${place}:`)} ${paint(colour, `${severity}:`)} ${printable(message)} ${paint("dim", `[${rule}]`)}`;
  return `${heading}\n${codeFrame(source, marked, paint, colour)}`;
}
