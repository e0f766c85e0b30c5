/**
 * One-line notes for hover text, in our own words, by path. A note on `**.key` serves every field of
 * that name that has none of its own. Defaults, ranges and values come from the schema.
 */
import type { Dialect } from "../model.ts";
import { actionNotes } from "./actions.ts";
import { aiParamNotes } from "./ai-params.ts";
import { aiNotes } from "./ai.ts";
import { messagingNotes } from "./messaging.ts";
import { verbNotes } from "./verbs.ts";
import { webhookNotes } from "./webhooks.ts";

export const notes: Record<Dialect, Record<string, string>> = {
  calling: { ...verbNotes, ...aiNotes, ...aiParamNotes, ...actionNotes, ...webhookNotes },
  messaging: messagingNotes,
};
