import { nearest } from "../support/spelling.ts";

const MOST_LISTED = 8;
/** Past this, comparing each mistake with every name would make a run quadratic. */
const MOST_COMPARED = 100;
const LONGEST_COMPARED = 100;

export interface Advice {
  sentence: string;
  suggestion?: string;
}

/** What to tell someone who wrote `name` where one of `known` is expected. */
export function adviceFor(name: string, known: Iterable<string>, plural: string): Advice {
  const names: string[] = [];
  for (const candidate of known) if (names.push(candidate) >= MOST_COMPARED) break;
  const suggestion = name.length <= LONGEST_COMPARED ? nearest(name, names) : undefined;
  if (suggestion !== undefined) return { sentence: `Did you mean "${suggestion}"?`, suggestion };
  if (names.length === 0) return { sentence: `There are no ${plural}.` };
  const listed = names.slice(0, MOST_LISTED).map(brief).join(", ");
  return { sentence: `The ${plural} are: ${listed}${names.length > MOST_LISTED ? " and more" : ""}.` };
}

/** Users' text, cut to fit in a message. */
export function brief(text: string): string {
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}
