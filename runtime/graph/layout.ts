import { Graph as DagreGraph, layout } from "@dagrejs/dagre";
import type { Diagram, Group, Link } from "./diagram.ts";
import type { Size } from "./svg-text.ts";

export interface Point {
  x: number;
  y: number;
}

/** What is used of Dagre's graph, whose own declarations Node's module resolution cannot follow. */
interface Graph {
  setGraph(options: object): Graph;
  setNode(id: string, size: Partial<Size>): Graph;
  setParent(id: string, parent: string): Graph;
  setEdge(from: string, to: string, options: object, name: string): Graph;
  graph(): Size;
  nodes(): string[];
  /** Dagre places things by their centres. */
  node(id: string): Rectangle;
  edge(from: string, to: string, name: string): Rectangle & { points: Point[] };
}

/** From its top left corner. */
export type Rectangle = Point & Size;

/** A link's way from its start to its arrowhead: vertical stretches, joined by bends where `x` changes. */
export type Route = Point[];

export interface Layout extends Size {
  /** By the id of a group or box. */
  areas: Map<string, Rectangle>;
  routes: Map<Link, { route: Route; label: Rectangle }>;
}

export interface Sizes {
  boxes: Map<string, Size>;
  label(link: Link): Size;
}

const MARGIN = { marginx: 16, marginy: 28 };
/** Links meet a box no nearer than this to its corners. */
const PORT_INSET = 16;
const ARROWHEAD = 7;
const PORT_SPACING = 14;

/** The end of the longest chain of links that lead on within a group. */
function lowestBox({ boxes }: Group, links: readonly Link[]): string | undefined {
  const depths = new Map<string, number>();
  for (const { id } of boxes) {
    const above = links.filter(({ to }) => to === id).map(({ from }) => depths.get(from) ?? 0);
    depths.set(id, Math.max(0, ...above) + 1);
  }
  return [...depths].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** Keeps each group below the one that first leads to it, so that no link has to cross a neighbour. */
function stackGroups(graph: Graph, { groups, links }: Diagram): void {
  const groupOf = new Map(groups.flatMap((group) => group.boxes.map(({ id }) => [id, group] as const)));
  const reached = new Set(groups.slice(0, 1));
  for (const group of reached) {
    const lowest = lowestBox(group, links);
    for (const { from, to } of links) {
      const target = groupOf.get(to);
      if (groupOf.get(from) !== group || !target || reached.has(target)) continue;
      reached.add(target);
      if (lowest && lowest !== from) graph.setEdge(lowest, to, { weight: 1 }, "below");
    }
  }
}

function runDagre(diagram: Diagram, sizes: Sizes): Graph {
  const graph: Graph = new DagreGraph({ compound: true, multigraph: true });
  graph.setGraph({ nodesep: 22, edgesep: 16, ranksep: 44, ...MARGIN });
  for (const group of diagram.groups) {
    graph.setNode(group.id, {});
    for (const { id } of group.boxes) graph.setNode(id, { ...sizes.boxes.get(id) }).setParent(id, group.id);
  }
  for (const link of diagram.links) {
    graph.setEdge(
      link.from,
      link.to,
      { ...sizes.label(link), labelpos: "c", weight: link.kind === "next" ? 8 : 4 },
      link.kind,
    );
  }
  stackGroups(graph, diagram);
  layout(graph);
  return graph;
}

/** Dagre has no preference between a layout and its mirror image; readers expect branches left to right. */
function readsBackwards(graph: Graph, links: readonly Link[]): boolean {
  const xOf = ({ from, to, kind }: Link): number => graph.edge(from, to, kind).points[1]?.x ?? 0;
  let score = 0;
  for (const [index, link] of links.entries()) {
    const before = links[index - 1];
    if (before?.from === link.from && before.label && link.label) score += Math.sign(xOf(link) - xOf(before));
  }
  return score < 0;
}

/** The vertical stretch at one end of a link, and the point that it heads for. */
interface Port {
  points: Point[];
  towards: Point;
}

/** Puts each link that meets one side of a box as near as it can to where it heads, without crowding. */
function spread(box: Rectangle, ports: Port[]): void {
  const [left, right] = [box.x + PORT_INSET, box.x + box.width - PORT_INSET];
  const spacing = Math.min(PORT_SPACING, (right - left) / ports.length);
  let leftmost = left;
  for (const [index, { points, towards }] of ports.sort((a, b) => a.towards.x - b.towards.x).entries()) {
    const x = Math.min(Math.max(towards.x, leftmost), right - (ports.length - 1 - index) * spacing);
    for (const point of points) point.x = x;
    leftmost = x + spacing;
  }
}

export function arrange(diagram: Diagram, sizes: Sizes): Layout {
  const graph = runDagre(diagram, sizes);
  const { width, height } = graph.graph();
  const mirrored = readsBackwards(graph, diagram.links);
  const place = ({ x, y }: Point): Point => ({ x: mirrored ? width - x : x, y });
  const areaOf = (centred: Rectangle): Rectangle => {
    const { x, y } = place(centred);
    return {
      x: x - centred.width / 2,
      y: y - centred.height / 2,
      width: centred.width,
      height: centred.height,
    };
  };

  const areas = new Map(graph.nodes().map((id) => [id, areaOf(graph.node(id))]));
  // Links bend only between the rows of boxes and labels, so they never pass behind one.
  const rowHeights = new Map<number, number>();
  const edges = new Map(diagram.links.map((link) => [link, graph.edge(link.from, link.to, link.kind)]));
  for (const { y, height } of [...[...sizes.boxes.keys()].map((id) => graph.node(id)), ...edges.values()]) {
    rowHeights.set(y, Math.max(height, rowHeights.get(y) ?? 0));
  }

  const sides = new Map<string, { box: Rectangle; ports: Port[] }>();
  const endAt = (id: string, towards: Point, stub = 0): Route => {
    const box = areas.get(id)!;
    const centre = graph.node(id).y;
    const side = Math.sign(towards.y - centre);
    const extents = [box.height / 2, rowHeights.get(centre)! / 2 + stub];
    const points = extents.map((extent) => ({ x: 0, y: centre + side * extent }));
    const key = `${id} ${side}`;
    sides.set(key, { box, ports: [...(sides.get(key)?.ports ?? []), { points, towards }] });
    return points;
  };

  const routes: Layout["routes"] = new Map();
  for (const [link, edge] of edges) {
    const points = edge.points.slice(1, -1).map(place);
    const direction = Math.sign(graph.node(link.to).y - graph.node(link.from).y);
    const through = points.flatMap(({ x, y }) => {
      const half = (direction * (rowHeights.get(y) ?? 0)) / 2;
      return [
        { x, y: y - half },
        { x, y: y + half },
      ];
    });
    const route = [
      ...endAt(link.from, points[0]!),
      ...through,
      ...endAt(link.to, points.at(-1)!, ARROWHEAD).toReversed(),
    ];
    routes.set(link, { route, label: areaOf(edge) });
  }
  for (const { box, ports } of sides.values()) spread(box, ports);
  return { width, height, areas, routes };
}
