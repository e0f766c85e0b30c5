import { addSection, type Pom, type PomSection } from "../pom/pom.ts";

/** One part of an immutable whole. A change replaces the part and all that holds it, so copies share the rest. */
export interface Slot<Value> {
  get(): Value;
  set(value: Value): void;
}

/** The slot of an entry in the map that `parent` holds. */
export function entrySlot<Value>(parent: Slot<ReadonlyMap<string, Value>>, name: string): Slot<Value> {
  return {
    get() {
      const value = parent.get().get(name);
      if (value === undefined) throw new Error(`"${name}" has been removed.`);
      return value;
    },
    set: (value) => parent.set(new Map(parent.get()).set(name, value)),
  };
}

export function without<Value>(map: ReadonlyMap<string, Value>, name: string): ReadonlyMap<string, Value> {
  return map.has(name) ? new Map([...map].filter(([key]) => key !== name)) : map;
}

/** A prompt is plain text or sections. */
export type Prompt = string | Pom;

function refuseBoth(owner: string): never {
  throw new Error(`${owner} takes either text or sections, not both. Add the text as a section.`);
}

export function withText(prompt: Prompt | undefined, text: string, owner: string): Prompt {
  return typeof prompt === "object" ? refuseBoth(owner) : text;
}

export function withSection(prompt: Prompt | undefined, section: PomSection, owner: string): Prompt {
  return typeof prompt === "string" ? refuseBoth(owner) : addSection(prompt ?? [], section);
}

/** Spreading a lone name by mistake would make a list of its letters. */
export function copyOfNames(names: readonly string[]): string[] {
  return [names].flat();
}
