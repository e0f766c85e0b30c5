import type { Ajv, ErrorObject, ValidateFunction } from "ajv";
import { isObject, own } from "../support/objects.ts";
import { pointerSegments } from "../support/pointer.ts";
import { isStandardSchema } from "./parameters.ts";
import type { JsonSchema, StandardIssue, StandardSchema, ToolParameters } from "./parameters.ts";
import { quickCheck } from "./quick-check.ts";

export type CheckedArguments = { value: unknown; problems?: undefined } | { problems: string[] };
export type ArgumentCheck = (args: unknown) => CheckedArguments | Promise<CheckedArguments>;

/** Tools defined for each request bring equal schemas again and again, or ever new ones. */
const MAX_COMPILED = 1000;
let compiler: { ajv: Ajv; compiled: Map<string, ValidateFunction> } | undefined;

async function compile(schema: JsonSchema): Promise<ValidateFunction> {
  if (!compiler || compiler.compiled.size >= MAX_COMPILED) {
    const { Ajv } = await import("ajv");
    const lenient = { strict: false, meta: false, validateSchema: false, validateFormats: false };
    const options = { allErrors: true, useDefaults: true, ownProperties: true, addUsedSchema: false };
    // Without a precision, 19.99 is no multiple of 0.01.
    compiler = {
      ajv: new Ajv({ ...lenient, ...options, unicodeRegExp: false, multipleOfPrecision: 6 }),
      compiled: new Map(),
    };
  }
  const key = JSON.stringify(schema);
  const validate = compiler.compiled.get(key) ?? compiler.ajv.compile(schema);
  compiler.compiled.set(key, validate);
  return validate;
}

function describeError({ instancePath, keyword, params, message }: ErrorObject): string {
  const path = pointerSegments(instancePath);
  if (keyword === "required") return `${[...path, params.missingProperty].join(".")} is required`;
  if (keyword === "additionalProperties") {
    return `${[...path, params.additionalProperty].join(".")} is not a parameter`;
  }
  const rule = keyword === "enum" ? `must be one of ${JSON.stringify(params.allowedValues)}` : message;
  return `${path.join(".") || "the arguments"} ${rule}`;
}

function describeIssue({ path = [], message }: StandardIssue): string {
  const name = path.map((part) => String(typeof part === "object" ? part.key : part)).join(".");
  return name ? `${name}: ${message}` : message;
}

function allowsNull({ type, nullable, anyOf, oneOf, enum: values }: JsonSchema): boolean {
  const listed = [type].flat().includes("null") || values?.includes(null);
  return Boolean(nullable || listed || (anyOf ?? oneOf)?.some(allowsNull));
}

/** Models often send `null` for an argument that they mean to leave out. */
function withoutNulls(args: unknown, { properties, items }: JsonSchema): unknown {
  if (Array.isArray(args) && isObject(items)) return args.map((item) => withoutNulls(item, items));
  if (!properties || !isObject(args) || !Object.values(args).some((value) => typeof value === "object"))
    return args;
  const schemaOf = (name: string): JsonSchema => own(properties, name) ?? {};
  const meant = Object.entries(args).filter(([name, value]) => value !== null || allowsNull(schemaOf(name)));
  return Object.fromEntries(meant.map(([name, value]) => [name, withoutNulls(value, schemaOf(name))]));
}

function standardCheck(parameters: StandardSchema, schema: JsonSchema): ArgumentCheck {
  return async (args) => {
    const result = await parameters["~standard"].validate(withoutNulls(args, schema));
    return result.issues ? { problems: result.issues.map(describeIssue) } : { value: result.value };
  };
}

export async function argumentCheck(parameters: ToolParameters, schema: JsonSchema): Promise<ArgumentCheck> {
  if (isStandardSchema(parameters)) return standardCheck(parameters, schema);
  const isPlainlyValid = quickCheck(schema);
  // Any other schema may be unusable, which must show now.
  const compiled = isPlainlyValid ? undefined : await compile(schema);
  return (args) => {
    const value = withoutNulls(args, schema);
    if (isPlainlyValid?.(value)) return { value };
    const verdict = (validate: ValidateFunction): CheckedArguments =>
      validate(value) ? { value } : { problems: (validate.errors ?? []).map(describeError) };
    return compiled ? verdict(compiled) : compile(schema).then(verdict);
  };
}
