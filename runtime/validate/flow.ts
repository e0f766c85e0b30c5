import { isObject } from "../support/objects.ts";
import type { Script, Section, Step } from "./outline.ts";
import { field, isLiteral, items, type Place } from "./place.ts";

/** A step's field, also in the older forms `transfer: sales` and `transfer: [{ dest: sales }]`. */
export function argument({ config }: Step, name: string): Place {
  if (typeof config.value === "string") return config;
  if (!Array.isArray(config.value)) return field(config, name);
  const given = items(config).map((item) => (typeof item.value === "string" ? item : field(item, name)));
  return given.find(({ value }) => value !== undefined) ?? field(config, name);
}

/** Where an `execute` or `transfer` step leads. */
export function destinationOf(step: Step): Place | undefined {
  return step.verb === "execute" || step.verb === "transfer" ? argument(step, "dest") : undefined;
}

/** A document in an action might also reach the sections of those around it. */
export function findSection(script: Script | undefined, name: string): Section | undefined {
  return script && (script.sections.get(name) ?? findSection(script.outer, name));
}

export function labelOf(step: Step): Place | undefined {
  if (!isObject(step.place.value) || step.place.value.label === undefined) return undefined;
  return step.verb === "label" && isObject(step.config.value)
    ? argument(step, "label")
    : field(step.place, "label");
}

/** The label that a `goto` step names outright. */
export function jumpTarget(step: Step): Place<string> | undefined {
  const label = step.verb === "goto" ? argument(step, "label") : undefined;
  return label && isLiteral(label) ? label : undefined;
}
