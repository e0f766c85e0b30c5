import { wrap, type Box, type Diagram, type Group, type Link } from "./diagram.ts";
import { arrange, type Point, type Rectangle, type Route } from "./layout.ts";
import { INK, PALETTE } from "./palette.ts";
import { escapeXml, FONT_SIZE, LINE_HEIGHT, typeset, widest, widthOf, type Size } from "./svg-text.ts";

/** Layout time grows faster than the picture, and nobody could read one this large. */
const MOST_LINKS_AND_BOXES = 600;
const TITLE_HEIGHT = 22;
const LABEL_COLUMNS = 24;

const STROKES: Record<Link["kind"], string> = { next: "#57606a", jump: "#0969da", call: "#0969da" };

const round = (value: number): number => Math.round(value * 10) / 10;
const at = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;

function rectangle({ x, y, width, height }: Rectangle, attributes: string): string {
  return `<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" ${attributes}/>`;
}

function textLine(text: string, { x, y }: Point, attributes = ""): string {
  return `<text x="${round(x)}" y="${round(y + FONT_SIZE)}"${attributes && ` ${attributes}`}>${escapeXml(text)}</text>`;
}

function drawBox(box: Box, area: Rectangle): string[] {
  const { kind } = box;
  const { x, y, width, height } = area;
  const paint = `fill="${PALETTE[kind].fill}" stroke="${PALETTE[kind].stroke}"`;
  const hexagon = `M${at({ x, y: y + height / 2 })}l10 ${-height / 2}h${width - 20}l10 ${height / 2}l-10 ${height / 2}h${20 - width}z`;
  return [
    kind === "choice"
      ? `<path d="${hexagon}" ${paint}/>`
      : rectangle(area, `rx="${kind === "end" ? 15 : 5}" ${paint}`),
    ...typeset(box).runs.map((run) =>
      textLine(run.text, { x: x + run.x, y: y + run.y }, run.bold ? 'font-weight="bold"' : ""),
    ),
  ];
}

function titleWidth({ title }: Group): number {
  return widthOf(title, true) + 14;
}

function passes(route: Route, { x, y, width, height }: Rectangle): boolean {
  return route.some((to, index) => {
    const from = route[index - 1] ?? to;
    const spansX = Math.max(from.x, to.x) >= x && Math.min(from.x, to.x) <= x + width;
    return spansX && Math.max(from.y, to.y) >= y && Math.min(from.y, to.y) <= y + height;
  });
}

/** A tab on the group's top edge: on the left, unless only the right is clear of links. */
function drawTitle(group: Group, area: Rectangle, routes: readonly Route[]): string[] {
  const left = { x: area.x, y: area.y - TITLE_HEIGHT / 2, width: titleWidth(group), height: TITLE_HEIGHT };
  const right = { ...left, x: Math.max(area.x, area.x + area.width - left.width) };
  const tab = [left, right].find((place) => !routes.some((route) => passes(route, place))) ?? left;
  return [
    rectangle(tab, 'rx="5" fill="#424a53"'),
    textLine(group.title, { x: tab.x + 7, y: area.y - LINE_HEIGHT / 2 }, 'font-weight="bold" fill="#fff"'),
  ];
}

function pathAlong(route: Route): string {
  const parts = route.map((to, index) => {
    const from = route[index - 1];
    if (!from) return `M${at(to)}`;
    if (from.x === to.x) return route[index + 1]?.x === to.x ? "" : `L${at(to)}`;
    const y = (from.y + to.y) / 2;
    return `C${at({ x: from.x, y })} ${at({ x: to.x, y })} ${at(to)}`;
  });
  return parts.join("");
}

function drawLink({ kind }: Link, route: Route): string {
  const dashes = kind === "call" ? ' stroke-dasharray="5 4"' : "";
  return `<path d="${pathAlong(route)}" fill="none" stroke="${STROKES[kind]}" stroke-width="1.3"${dashes} marker-end="url(#${kind})"/>`;
}

function drawLabel({ label }: Link, area: Rectangle): string[] {
  if (!label) return [];
  const x = area.x + area.width / 2;
  return [
    rectangle(area, 'rx="4" fill="#fff" stroke="#d0d7de"'),
    ...wrap(label, LABEL_COLUMNS).map((line, index) =>
      textLine(line, { x, y: area.y + index * LINE_HEIGHT }, 'text-anchor="middle"'),
    ),
  ];
}

function labelSize({ label }: Link): Size {
  const lines = wrap(label, LABEL_COLUMNS);
  return label
    ? { width: widest(lines) + 10, height: lines.length * LINE_HEIGHT + 1 }
    : { width: 0, height: 0 };
}

/** The first box is widened if need be, so that the group is as wide as its title. */
function boxSizes(group: Group): [string, Size][] {
  return group.boxes.map((box, index) => {
    const { width, height } = typeset(box);
    return [box.id, { width: index === 0 ? Math.max(width, titleWidth(group) - 30) : width, height }];
  });
}

export function renderSvg(diagram: Diagram): string {
  const { groups, links } = diagram;
  const boxes = groups.flatMap((group) => group.boxes);
  if (boxes.length + links.length > MOST_LINKS_AND_BOXES) {
    const size = `${boxes.length} boxes and ${links.length} arrows`;
    throw new Error(
      `The picture has ${size}; SVG is limited to ${MOST_LINKS_AND_BOXES} in all. Use the mermaid format.`,
    );
  }
  const layout = arrange(diagram, { boxes: new Map(groups.flatMap(boxSizes)), label: labelSize });
  const areaOf = ({ id }: Group | Box): Rectangle => layout.areas.get(id)!;
  const routes = [...layout.routes];
  const width = Math.ceil(
    Math.max(layout.width, ...groups.map((group) => areaOf(group).x + titleWidth(group) + 4)),
  );
  const height = Math.ceil(layout.height);
  const arrowheads = Object.entries(STROKES).map(
    ([kind, colour]) =>
      `<marker id="${kind}" viewBox="0 0 8 8" refX="7.5" refY="4" markerWidth="6.5" markerHeight="6.5" orient="auto"><path d="M0 0L8 4L0 8z" fill="${colour}"/></marker>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="${FONT_SIZE}" fill="${INK}">`,
    `<defs>${arrowheads.join("")}</defs>`,
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    ...groups.map((group) => rectangle(areaOf(group), 'rx="8" fill="#f6f8fa" stroke="#d0d7de"')),
    ...routes.map(([link, { route }]) => drawLink(link, route)),
    ...groups.flatMap((group) =>
      drawTitle(
        group,
        areaOf(group),
        routes.map(([, { route }]) => route),
      ),
    ),
    ...boxes.flatMap((box) => drawBox(box, areaOf(box))),
    ...routes.flatMap(([link, { label }]) => drawLabel(link, label)),
    "</svg>\n",
  ].join("\n");
}
