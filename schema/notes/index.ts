import type { Dialect } from "../model.ts";

export const notes: Record<Dialect, Record<string, string>> = { calling: {}, messaging: {} };
