import { modelOf } from "../model/embedded.ts";
import { keysAt, members as membersOf } from "../model/navigate.ts";
import { parseSource, type Source } from "../source/parse.ts";
import { limitFinding } from "../source/limits.ts";
import { isObject, own } from "../support/objects.ts";
import { nearest } from "../support/spelling.ts";
import { brokenLimit } from "../validate/survey.ts";
import { items, members, pointerOf, rootPlace, type Place } from "../validate/place.ts";
import { subjectOf } from "./call.ts";
import { isInterpreted } from "./interpreter.ts";
import { resultsOf } from "./outcomes.ts";
import type { Reply, Scenario } from "./scenario.ts";

/** A scenario has mistakes. The message lists them, one a line, each with its place. */
export class ScenarioError extends Error {}

interface Reader {
  source?: Source;
  /** Verbs that the script uses, which need not be in the schema. */
  scriptVerbs: Iterable<string>;
  problem(place: Place, message: string, atKey?: boolean): undefined;
}

/** Checks a value, and returns it as the simulator takes it. */
type Read = (place: Place, reader: Reader) => unknown;

function advice(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return meant ? `Did you mean "${meant}"?` : `Choose from: ${known.join(", ")}.`;
}

const where =
  (test: (value: unknown) => boolean, expected: string): Read =>
  (place, reader) =>
    test(place.value) ? place.value : reader.problem(place, `Expected ${expected}.`);

const between = (low: number, high: number): Read =>
  where(
    (value) => typeof value === "number" && value >= low && value <= high,
    `a number from ${low} to ${high}`,
  );

const object = where(isObject, "an object");

/** YAML reads `+15555550100` and `007` as numbers, so what was typed is taken instead. */
const text: Read = (place, reader) => {
  if (typeof place.value === "string") return place.value;
  if (typeof place.value !== "number") return reader.problem(place, "Expected text. Put it in quotes.");
  const span = reader.source?.spanOf(pointerOf(place));
  const typed = span && reader.source?.text.slice(span.start, span.end);
  return typed && Number(typed) === place.value ? typed : String(place.value);
};

const oneOf =
  (known: readonly string[]): Read =>
  (place, reader) => {
    const word = text(place, reader);
    if (typeof word !== "string" || known.includes(word)) return word;
    return reader.problem(place, `"${word}" is not possible here. ${advice(word, known)}`);
  };

const list =
  (item: Read): Read =>
  (place, reader) =>
    Array.isArray(place.value)
      ? items(place).map((each) => item(each, reader))
      : reader.problem(place, "Expected a list.");

const record =
  (member: Read): Read =>
  (place, reader) =>
    object(place, reader) &&
    Object.fromEntries(members(place).map((each) => [each.key, member(each, reader)]));

/** An object with no other keys than `known`, and with exactly one of `oneNeeded`. */
function fields(known: Record<string, Read>, ...oneNeeded: string[]): Read {
  const readMembers = record((place, reader) => {
    const key = String(place.key);
    const read = own(known, key);
    if (read) return read(place, reader);
    return reader.problem(place, `Unknown key "${key}". ${advice(key, Object.keys(known))}`, true);
  });
  return (place, reader) => {
    const value = readMembers(place, reader);
    const keys = Object.keys(value ?? {});
    const isSpelt = value && keys.every((key) => Object.hasOwn(known, key));
    if (isSpelt && oneNeeded.length > 0 && keys.filter((key) => oneNeeded.includes(key)).length !== 1) {
      reader.problem(
        place,
        `Expected ${oneNeeded.length > 1 ? "one of the keys" : "the key"} ${oneNeeded.join(", ")}.`,
      );
    }
    return value;
  };
}

const textOr =
  (word: Read, whole: Read): Read =>
  (place, reader) =>
    (isObject(place.value) ? whole : word)(place, reader);

const digits: Read = (place, reader) => {
  const keys = text(place, reader);
  return /^[\d*#]*$/.test(String(keys ?? ""))
    ? keys
    : reader.problem(place, "Expected the keys 0 to 9, * and #.");
};

const input = textOr(
  text,
  fields(
    { digits, speech: text, confidence: between(0, 1), hangup: where((value) => value === true, "true") },
    "digits",
    "speech",
    "hangup",
  ),
);

const reply = fields(
  {
    url: where(
      (value) => typeof value === "string" && /^(?:https?:\/\/|\*)/i.test(value),
      "a URL that starts with http://, https:// or *",
    ),
    method: text,
    status: where(
      (value) => Number.isInteger(value) && Number(value) >= 200 && Number(value) < 600,
      "a status from 200 to 599",
    ),
    headers: record(text),
    body: (place) => place.value,
    error: oneOf(["timeout", "unreachable"]),
  } satisfies Record<keyof Reply, Read>,
  "url",
);

/** These take their outcome from other parts of a scenario. */
const DECIDED_BY: Record<string, keyof Scenario> = { prompt: "inputs", request: "replies" };

const verbNames = (): string[] =>
  [modelOf("calling"), modelOf("messaging")].flatMap((model) =>
    membersOf(model, "step").map(({ name }) => name),
  );

const outcomes = record((place, reader) => {
  const verb = String(place.key);
  const known = [...new Set([...verbNames(), ...reader.scriptVerbs])];
  if (!known.includes(verb))
    return reader.problem(place, `There is no verb "${verb}". ${advice(verb, known)}`, true);
  const other = own(DECIDED_BY, verb);
  if (other) return reader.problem(place, `Use "${other}" to decide how ${verb} turns out.`, true);
  if (isInterpreted(verb)) return reader.problem(place, `${verb} has no outcome to choose.`, true);
  const results = resultsOf(verb);
  const result = results ? oneOf(results) : text;
  const outcome = textOr(result, fields({ result, vars: object, seconds: between(0, 86_400) }));
  return (Array.isArray(place.value) ? list(outcome) : outcome)(place, reader);
});

const TEXT_FIELDS = new Set(["from", "to", "from_number", "to_number", "body"]);

/** Open, since the platform adds fields; but a near miss of a usual one is a mistake. */
const subject = (usualKeys: () => string[]): Read =>
  record((place, reader) => {
    const key = String(place.key);
    const usual = usualKeys();
    const meant = usual.includes(key) ? undefined : nearest(key, usual);
    if (meant) return reader.problem(place, `Unknown key "${key}". Did you mean "${meant}"?`, true);
    return TEXT_FIELDS.has(key) ? text(place, reader) : place.value;
  });

const isInstant = (value: unknown): boolean =>
  typeof value === "string" && /^\d{4}-.*(?:Z|[+-]\d\d:\d\d)$/.test(value) && Date.parse(value) >= 0;

const scenario = fields({
  inputs: list(input),
  from: text,
  to: text,
  call: subject(() => keysAt(modelOf("calling"), "document_request.call")),
  message: subject(() => Object.keys(subjectOf({}, "messaging", 0))),
  vars: object,
  envs: object,
  params: object,
  now: where(isInstant, "a time with its zone, such as 2027-01-04T09:30:00Z"),
  replies: list(reply),
  outcomes,
  tools: list(fields({ name: text, args: object, step: text, context: text }, "name", "step", "context")),
  summary: textOr(text, object),
  query: record(text),
} satisfies Record<keyof Scenario, Read>);

/** Checks a scenario, given as an object or as JSON or YAML text. Throws a `ScenarioError`. */
export function readScenario(
  given: unknown,
  scriptVerbs: Iterable<string> = [],
  file = "scenario",
): Scenario {
  const source = typeof given === "string" ? parseSource(given, file) : undefined;
  const value = source ? source.value : given;
  const problems = (source?.findings ?? []).map(
    ({ line, column, message }) => `${file}:${line}:${column}: ${message}`,
  );
  const limit = brokenLimit(value);
  if (limit) problems.push(`${file}: ${limitFinding(limit).message}`);

  const problem: Reader["problem"] = (place, message, atKey) => {
    const position = source?.locate(pointerOf(place), atKey);
    problems.push(
      `${file}${position ? `:${position.line}:${position.column}` : pointerOf(place)}: ${message}`,
    );
  };
  const read = problems.length === 0 && scenario(rootPlace(value), { source, scriptVerbs, problem });
  if (problems.length > 0) throw new ScenarioError(problems.join("\n"));
  return read as Scenario;
}
