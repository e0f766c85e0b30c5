/**
 * Recognises valid arguments for the plain schemas that most tools have, as loading Ajv takes longer than
 * the rest of a cold start. It only ever accepts: whatever it doubts, Ajv decides and explains.
 */
import { isObject, own } from "../support/objects.ts";

type Test = (value: unknown) => boolean;

const TYPES: Record<string, Test> = {
  string: (value) => typeof value === "string",
  number: Number.isFinite,
  integer: Number.isInteger,
  boolean: (value) => typeof value === "boolean",
  array: Array.isArray,
  object: isObject,
};

const NOTES = new Set(["description", "title", "format", "examples", "default"]);

function propertiesTest(properties: Record<string, unknown>): Test | undefined {
  const tests = Object.entries(properties).map(([name, schema]): Test | undefined => {
    const test = quickCheck(schema);
    // A default has to be filled in.
    const mayBeAbsent = isObject(schema) && !("default" in schema);
    return (
      test && ((value) => isObject(value) && (Object.hasOwn(value, name) ? test(value[name]) : mayBeAbsent))
    );
  });
  return allOf(tests);
}

function keywordTest(keyword: string, rule: unknown): Test | undefined {
  if (NOTES.has(keyword)) return () => true;
  if (keyword === "type" && typeof rule === "string") return own(TYPES, rule);
  if (keyword === "properties" && isObject(rule)) return propertiesTest(rule);
  if (keyword === "items") {
    const test = quickCheck(rule);
    return test && ((value) => Array.isArray(value) && value.every(test));
  }
  if (typeof rule === "number") {
    if (keyword === "minimum") return (value) => typeof value === "number" && value >= rule;
    if (keyword === "maximum") return (value) => typeof value === "number" && value <= rule;
  }
  if (!Array.isArray(rule)) return undefined;
  if (keyword === "enum" && rule.length > 0) return (value) => rule.includes(value);
  if (keyword !== "required") return undefined;
  return (value) => isObject(value) && rule.every((name: string) => own(value, name) !== undefined);
}

function allOf(tests: (Test | undefined)[]): Test | undefined {
  return tests.every((test) => test !== undefined)
    ? (value) => tests.every((test) => test(value))
    : undefined;
}

/** `undefined` for a schema with any other keyword. */
export function quickCheck(schema: unknown): Test | undefined {
  if (!isObject(schema)) return undefined;
  return allOf(Object.entries(schema).map(([keyword, rule]) => keywordTest(keyword, rule)));
}
