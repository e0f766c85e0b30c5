/** The JSON Schema keywords that shape a handler's arguments. Any other keyword is enforced too. */
export interface JsonSchema {
  readonly type?: JsonType | readonly JsonType[];
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly default?: unknown;
  readonly nullable?: boolean;
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly allOf?: readonly JsonSchema[];
  readonly [keyword: string]: unknown;
}

interface Primitives {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

export type JsonType = keyof Primitives | "array" | "object";

export interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type StandardResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };

/** A schema of Zod, ArkType or any library that follows standardschema.dev and can export JSON Schema. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly jsonSchema: { readonly input: (options: { target: "draft-07" }) => Record<string, unknown> };
    readonly types?: { readonly output: Output } | undefined;
  };
}

export type ToolParameters = StandardSchema | (JsonSchema & { readonly type?: "object" });

type Flatten<Value> = { [Key in keyof Value]: Value[Key] } & {};

/** Required properties, and those that a default fills in. */
type PresentKeys<Schema, Properties> =
  | (Schema extends { required: readonly (infer Key)[] } ? (string extends Key ? never : Key) : never)
  | {
      [Key in keyof Properties]: Properties[Key] extends { default: unknown } ? Key : never;
    }[keyof Properties];

type ObjectOf<Schema> = Schema extends { properties: infer Properties }
  ? Flatten<
      {
        -readonly [Key in keyof Properties & PresentKeys<Schema, Properties>]: ValueOf<Properties[Key]>;
      } & {
        -readonly [Key in Exclude<keyof Properties, PresentKeys<Schema, Properties>>]?: ValueOf<
          Properties[Key]
        >;
      }
    >
  : Record<string, unknown>;

type OfType<Type, Schema> = Type extends keyof Primitives
  ? Primitives[Type]
  : Type extends "array"
    ? (Schema extends { items: infer Items } ? ValueOf<Items> : unknown)[]
    : ObjectOf<Schema>;

type ValueOf<Schema> =
  | (Schema extends { nullable: true } ? null : never)
  | (Schema extends { const: infer Value } | { enum: readonly (infer Value)[] }
      ? Value
      : Schema extends { anyOf: readonly (infer Variant)[] } | { oneOf: readonly (infer Variant)[] }
        ? ValueOf<Variant>
        : Schema extends { type: infer Type }
          ? OfType<Type extends readonly (infer Each)[] ? Each : Type, Schema>
          : unknown);

/** What a handler receives, given its tool's parameters. */
export type ArgumentsOf<Parameters> =
  Parameters extends StandardSchema<infer Output> ? Output : ObjectOf<Parameters>;

export function isStandardSchema(parameters: ToolParameters): parameters is StandardSchema {
  return "~standard" in parameters;
}
