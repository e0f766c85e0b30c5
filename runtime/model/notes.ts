import type { Dialect } from "../../schema/model.ts";
import { notes } from "../../schema/notes/index.ts";
import { own } from "../support/objects.ts";

/** Our one-line note on the verb, action or field at `path`, or else on fields of that name. */
export function noteFor(dialect: Dialect, path: string): string | undefined {
  const key = path.slice(path.lastIndexOf(".") + 1);
  return own(notes[dialect], path) ?? (key === path ? undefined : own(notes[dialect], `**.${key}`));
}

const REFERENCE = "https://signalwire.com/docs/swml/reference";

/** The platform's own page on the verb or action that `path` starts with. */
export function referenceUrl(dialect: Dialect, path: string): string {
  const [head = ""] = path.split(".");
  if (head === "action") return `${REFERENCE}/calling/ai/swaig/functions/data-map`;
  return `${REFERENCE}/${dialect}/${encodeURIComponent(head.replaceAll("_", "-"))}`;
}
