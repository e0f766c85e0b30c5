import type { Agent } from "./outline.ts";
import { field, items, members, type Place } from "./place.ts";

/** An entry of an agent's `prompt.contexts`. */
export interface Context {
  name: string;
  place: Place;
  steps: Place[];
}

export function contextsPlace(config: Place): Place {
  return field(field(config, "prompt"), "contexts");
}

export function contextsIn(config: Place): Context[] {
  return members(contextsPlace(config)).map((place) => ({
    name: place.key,
    place,
    steps: items(field(place, "steps")),
  }));
}

export function questionsOf(step: Place): Place[] {
  return items(field(field(step, "gather_info"), "questions"));
}

/** The values of one kind of action among an agent's DataMap outputs. */
export function actionValues({ actions }: Agent, kind: string): Place[] {
  return actions.map((action) => field(action, kind)).filter(({ value }) => value !== undefined);
}

/** The functions that the platform adds to move between steps. The schema does not name them all. */
export const STEP_FUNCTIONS: readonly string[] = ["next_step", "change_context", "gather_submit"];
