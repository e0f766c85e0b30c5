import type { Outline } from "./outline.ts";
import { field, type Place } from "./place.ts";

export interface MisplacedFlag {
  flag: Place;
  /** The action that holds it. */
  action: Place;
  where: string;
}

/** `transfer` is also a verb and an action, but those take a destination. */
function isFlag({ value }: Place): boolean {
  return typeof value === "boolean" || value === "true" || value === "false";
}

/** The `transfer: true` that ends an AI session, wherever it stands other than beside `SWML`. */
export function misplacedTransferFlags({ scripts, actions }: Outline): MisplacedFlag[] {
  const found: MisplacedFlag[] = [];
  const look = (holder: Place, action: Place, where: string): void => {
    const flag = field(holder, "transfer");
    if (isFlag(flag)) found.push({ flag, action, where });
  };
  for (const action of actions) {
    // With other keys beside it, one of them may be `SWML`, misspelt.
    if (Object.keys(action.value ?? {}).length === 1) look(action, action, "in an action of its own");
  }
  for (const { place, sections, action } of scripts) {
    if (!action) continue;
    const holders = [place, field(place, "sections")];
    for (const { steps } of sections.values()) {
      for (const step of steps) {
        holders.push(step.place);
        if (step.verb === "connect") holders.push(step.config);
      }
    }
    for (const holder of holders) look(holder, action, "inside the nested document");
  }
  return found;
}
