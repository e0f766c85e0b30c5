export const MAX_DEPTH = 32;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`Sections are nested more than ${MAX_DEPTH} deep.`);
}
