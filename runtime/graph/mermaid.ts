import { wrap, type Box, type BoxKind, type Diagram, type Link, type Row } from "./diagram.ts";
import { INK, PALETTE } from "./palette.ts";

const ARROWS: Record<Link["kind"], string> = { next: "-->", jump: "==>", call: "-.->" };

/** Mermaid reads a label as HTML, Markdown, maths and icon names, so only what is harmless in all stays as it is. */
const RISKY = [
  /[^\p{L}\p{N}\p{M} ,.?!'/+=…•(){}$_-]/u,
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  /\$(?!\{)/u,
  /^[+-](?!\d)|(?<=^\d+)[.)]|(?<=www)\./u,
  // Even inside quotes, a line with "direction LR" is taken for that statement.
  /(?<=direction) /u,
];
const ANY_RISKY = new RegExp(RISKY.map(({ source }) => source).join("|"), "gu");

function escape(text: string): string {
  // "$$" starts maths even when it is escaped, so a zero-width space goes between.
  return text
    .replace(/\$(?=\$)/g, "$&\u200B")
    .replace(ANY_RISKY, (character) => (character === '"' ? "#quot;" : `#${character.codePointAt(0)};`));
}

function rowText({ head, detail }: Row): string {
  const lines = wrap(detail, 40).map(escape).join("<br>");
  return [head && `<b>${escape(head)}</b>`, lines].filter(Boolean).join(" ");
}

const SHAPES: Partial<Record<BoxKind, [string, string]>> = { choice: ["{{", "}}"], end: ["([", "])"] };

function boxLine({ id, kind, rows }: Box): string {
  const [open, close] = SHAPES[kind] ?? ["(", ")"];
  return `    ${id}${open}"${rows.map(rowText).join("<br>") || " "}"${close}:::${kind}Box`;
}

export function renderMermaid({ groups, links }: Diagram): string {
  const kinds = new Set(groups.flatMap(({ boxes }) => boxes.map(({ kind }) => kind)));
  const lines = [
    "flowchart TD",
    ...groups.flatMap(({ id, title, boxes }) => [
      `  subgraph ${id}["${escape(title) || " "}"]`,
      ...boxes.map(boxLine),
      "  end",
    ]),
    ...links.map(
      ({ from, to, label, kind }) => `  ${from} ${ARROWS[kind]}${label && `|"${escape(label)}"|`} ${to}`,
    ),
    ...[...kinds].map(
      (kind) =>
        `  classDef ${kind}Box fill:${PALETTE[kind].fill},stroke:${PALETTE[kind].stroke},color:${INK}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}
