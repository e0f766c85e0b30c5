import type { BoxKind } from "./diagram.ts";

/** Light fills with dark text, which read the same on a light and a dark page. */
export const PALETTE: Record<BoxKind, { fill: string; stroke: string }> = {
  steps: { fill: "#ffffff", stroke: "#8c959f" },
  choice: { fill: "#fff8c5", stroke: "#bf8700" },
  jump: { fill: "#ddf4ff", stroke: "#0969da" },
  agent: { fill: "#fbefff", stroke: "#8250df" },
  end: { fill: "#e1e6eb", stroke: "#57606a" },
  missing: { fill: "#ffebe9", stroke: "#cf222e" },
};

export const INK = "#1f2328";
