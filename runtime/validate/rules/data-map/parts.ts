import { referencesIn, type WrittenReference } from "../../../datamap/template/reference.ts";
import type { Stage } from "../../../datamap/template/stages.ts";
import { isObject } from "../../../support/objects.ts";
import type { Outline } from "../../outline.ts";
import { field, oneOrMany, type Place } from "../../place.ts";
import { textsWithBraces } from "../../survey.ts";

/** A template that the platform expands, and where. */
export interface Site {
  place: Place<string>;
  reference: WrittenReference;
  stage: Stage;
  /** Whether it is expanded inside JSON text, which a value can break. */
  into: "json" | "text";
}

/** What the rules ask about one function's `data_map`. */
export interface DataMapParts {
  tool: Place;
  place: Place;
  /** The schema of each parameter, unless they are malformed or come from elsewhere. */
  parameters: Record<string, unknown> | undefined;
  webhooks: Place[];
  /** The top-level expressions, then each webhook's. */
  expressionLists: [Place[], ...Place[][]];
  sites: Site[];
}

function parametersOf(tool: Place): Record<string, unknown> | undefined {
  const current = field(tool, "parameters");
  const schema = current.value === undefined ? field(tool, "argument") : current;
  const { value } = field(schema, "properties");
  return isObject(value) ? value : undefined;
}

/** The text belongs to a `data_map` in SWML that this one's output starts, and is checked with that one. */
function isInInnerDataMap(text: Place, dataMap: Place): boolean {
  for (let at = text.parent; at && at !== dataMap; at = at.parent) if (at.key === "data_map") return true;
  return false;
}

function readParts(tool: Place, place: Place): DataMapParts {
  const sites: Site[] = [];
  const collect = (within: Place, stage: Stage, into: Site["into"]): void => {
    for (const text of textsWithBraces(within)) {
      if (isInInnerDataMap(text, place)) continue;
      for (const reference of referencesIn(text.value)) sites.push({ place: text, reference, stage, into });
    }
  };
  const expressionsOf = (owner: Place, stage: Stage): Place[] => {
    const expressions = oneOrMany(field(owner, "expressions"));
    for (const expression of expressions) {
      for (const key of ["string", "expr"]) collect(field(expression, key), stage, "text");
      for (const key of ["output", "nomatch-output"]) collect(field(expression, key), stage, "json");
    }
    return expressions;
  };

  const expressionLists: DataMapParts["expressionLists"] = [expressionsOf(place, "expressions")];
  const webhooks = oneOrMany(field(place, "webhooks"));
  for (const webhook of webhooks) {
    collect(field(webhook, "url"), "webhook request", "text");
    collect(field(webhook, "params"), "webhook request", "json");
    collect(field(field(webhook, "foreach"), "append"), "webhook foreach", "text");
    expressionLists.push(expressionsOf(webhook, "webhook expressions"));
    collect(field(webhook, "output"), "webhook output", "json");
  }
  collect(field(place, "output"), "fallback output", "json");
  return { tool, place, parameters: parametersOf(tool), webhooks, expressionLists, sites };
}

const NONE: readonly DataMapParts[] = [];
const read = new WeakMap<Outline, readonly DataMapParts[]>();

/** Every `data_map` in a document, read once for all the rules. */
export function dataMapsOf(outline: Outline): readonly DataMapParts[] {
  if (outline.tools.length === 0) return NONE;
  let all = read.get(outline);
  if (!all) {
    all = outline.tools
      .map(({ place }) => field(place, "data_map"))
      .filter(({ value }) => isObject(value))
      .map((place) => readParts(place.parent!, place));
    read.set(outline, all);
  }
  return all;
}

export function has(place: Place, key: string): boolean {
  return isObject(place.value) && place.value[key] !== undefined;
}
