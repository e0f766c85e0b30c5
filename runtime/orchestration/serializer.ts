import { messageOf } from "../support/errors.ts";
import { isObject } from "../support/objects.ts";
import type { JsonSchema } from "../tools/parameters.ts";
import { ToolDefinition, type ToolHandler } from "../tools/tool-definition.ts";
import { ValidationException } from "./errors.ts";
import type { Agent } from "./processor.ts";
import type { VectorStore, VectorStoreConfig } from "./vector-store.ts";

export type JsonElement = null | boolean | number | string | JsonElement[] | JsonObject;
export type JsonObject = { [key: string]: JsonElement };

/** All of an agent but its code. Each tool is a JSON Schema, as `toJsonSchema` writes it. */
export interface AgentDescriptor extends Omit<Agent, "process"> {
  readonly tools: readonly JsonObject[];
}

export interface ValidationResult {
  readonly valid: boolean;
  readonly errors: readonly string[];
}

const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

function jsonForm(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return { name: value.name, message: value.message };
  const hasNoJsonNumber = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return hasNoJsonNumber ? String(value) : value;
}

/** Any value as JSON data. Maps, sets, errors and big or infinite numbers survive, unlike in `JSON.stringify`. */
function toJsonElement(value: unknown): JsonElement {
  try {
    return JSON.parse(JSON.stringify(value, jsonForm) ?? "null");
  } catch (cause) {
    throw new ValidationException(`The value has no JSON form: ${messageOf(cause)}`, { cause });
  }
}

function toJsonObject(value: unknown): JsonObject {
  const json = toJsonElement(value);
  if (isObject(json)) return json;
  throw new ValidationException("Expected an object or a Map");
}

/** The tool's parameters, with its name as `title`. */
function toJsonSchema({ name, description, schema }: ToolDefinition): JsonObject {
  return toJsonObject({ $schema: DRAFT_07, ...schema, title: name, description });
}

function toJson(
  part: (Agent & { tools?: readonly ToolDefinition[] }) | ToolDefinition | VectorStore | VectorStoreConfig,
): JsonObject {
  if (part instanceof ToolDefinition) {
    return toJsonObject({ name: part.name, description: part.description, parameters: part.schema });
  }
  if (!("process" in part))
    return toJsonObject({ embeddingModel: part.embeddingModel, dimension: part.dimension });
  const { id, name, description, version, tools = [] } = part;
  return { id, name, description, version, tools: tools.map(toJsonSchema) };
}

function text(json: JsonObject, key: string, fallback?: string): string {
  const value = json[key] ?? fallback;
  if (typeof value === "string") return value;
  throw new ValidationException(`"${key}" must be a string`);
}

function agentFromJson(value: unknown): AgentDescriptor {
  const json = toJsonObject(value);
  const { tools = [] } = json;
  if (!Array.isArray(tools)) throw new ValidationException('"tools" must be a list');
  const id = text(json, "id");
  return {
    id,
    name: text(json, "name", id),
    description: text(json, "description", ""),
    version: text(json, "version", "1.0.0"),
    tools: tools.map(toJsonObject),
  };
}

/** The reverse of `toJsonSchema`. JSON carries no code, so the handler is given here. */
function agentToolFromJsonSchema(value: unknown, handler: ToolHandler): ToolDefinition {
  const json = toJsonObject(value);
  const { $schema: _draft, title: _title, description: _description, ...parameters } = json;
  return new ToolDefinition(
    text(json, "title"),
    text(json, "description", ""),
    parameters as Omit<JsonSchema, "type">,
    handler,
  );
}

function vectorStoreConfigFromJson(value: unknown): VectorStoreConfig {
  const json = toJsonObject(value);
  const { embeddingModel, dimension } = json;
  if (
    dimension !== undefined &&
    !(typeof dimension === "number" && Number.isInteger(dimension) && dimension > 0)
  ) {
    throw new ValidationException('"dimension" must be a whole number above 0');
  }
  return {
    embeddingModel: embeddingModel === undefined ? undefined : text(json, "embeddingModel"),
    dimension,
  };
}

/** Checks a schema against draft 7, the draft by which tools' arguments are checked. */
async function validateJsonSchema(schema: unknown): Promise<ValidationResult> {
  const { Ajv } = await import("ajv");
  const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
  try {
    const { $schema: _draft, ...body } = toJsonObject(schema);
    ajv.compile(body);
    return { valid: true, errors: [] };
  } catch (error) {
    const errors = ajv.errors?.map(({ instancePath, message }) => `${instancePath} ${message}`);
    return { valid: false, errors: errors ?? [messageOf(error)] };
  }
}

export const SpiceSerializer = {
  toJsonElement,
  toJsonObject,
  toJsonMetadata: toJsonObject,
  toJson,
  toJsonSchema,
  agentFromJson,
  agentToolFromJsonSchema,
  vectorStoreConfigFromJson,
  validateJsonSchema,
};
