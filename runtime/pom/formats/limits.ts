const MAX_DEPTH = 32;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`The prompt is nested more than ${MAX_DEPTH} deep.`);
}
