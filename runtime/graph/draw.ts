import type { Script } from "../simulate/script.ts";
import { diagramOf } from "./flow-diagram.ts";
import { renderMermaid } from "./mermaid.ts";

export const GRAPH_FORMATS = ["mermaid", "svg"] as const;

/** Draws a script's call flow. The layout library is loaded only for SVG. */
export async function draw({ flow }: Script, format: (typeof GRAPH_FORMATS)[number]): Promise<string> {
  const diagram = diagramOf(flow);
  return format === "mermaid" ? renderMermaid(diagram) : (await import("./svg.ts")).renderSvg(diagram);
}
