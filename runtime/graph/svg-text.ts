import { wrap, type Box } from "./diagram.ts";

export const FONT_SIZE = 13;
export const LINE_HEIGHT = 17;
export const PADDING = { x: 11, y: 7 };
const COLUMN_GAP = 8;
const DETAIL_COLUMNS = 32;

export function escapeXml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Widths in Helvetica and Arial, as fractions of the font size, rounded up. No font is at hand to measure. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ijl'|]/, 0.24],
  [/[ ftI.,:;!/\\[\]]/, 0.29],
  [/[r(){}"*•-]/, 0.37],
  [/[mM%]/, 0.88],
  [/[W@…]/, 1],
  [/[w&\p{Lu}]/u, 0.73],
  [/[ -\u052f]/, 0.57],
];

export function widthOf(text: string, bold = false): number {
  let ems = 0;
  for (const character of text) ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1.1;
  return Math.ceil(ems * FONT_SIZE * (bold ? 1.1 : 1));
}

export interface Size {
  width: number;
  height: number;
}

/** Text placed within a box, from its top left corner. */
export interface Run {
  text: string;
  bold: boolean;
  x: number;
  y: number;
}

export function widest(lines: readonly string[], bold = false): number {
  return lines.reduce((width, line) => Math.max(width, widthOf(line, bold)), 0);
}

/** Sets a box's rows in two columns, heads and details. */
export function typeset({ rows, kind }: Box): Size & { runs: Run[] } {
  const left = PADDING.x + (kind === "choice" || kind === "end" ? 6 : 0);
  const detailsAt =
    left +
    widest(
      rows.map(({ head }) => head),
      true,
    ) +
    COLUMN_GAP;
  const runs: Run[] = [];
  let [y, right] = [PADDING.y, detailsAt - COLUMN_GAP];
  for (const { head, detail } of rows) {
    if (head) runs.push({ text: head, bold: true, x: left, y });
    const lines = wrap(detail, DETAIL_COLUMNS);
    lines.forEach((text, index) =>
      runs.push({ text, bold: false, x: detailsAt, y: y + index * LINE_HEIGHT }),
    );
    if (lines.length > 0) right = Math.max(right, detailsAt + widest(lines));
    y += Math.max(1, lines.length) * LINE_HEIGHT + 3;
  }
  return { width: right + left, height: y - 3 + PADDING.y, runs };
}
