import type { SchemaType } from "../../generated/calling/types.ts";
import { given } from "../support/given.ts";

export type ParameterType = Exclude<Extract<SchemaType, { type: string }>["type"], "null">;

export type Choices = readonly string[] | readonly number[];

/** An array holds strings, and `choices` then limits its items. */
export function parameterSchema(
  type: ParameterType,
  description: string | undefined,
  choices: Choices = [],
): SchemaType {
  const listed = choices.length > 0 ? choices : undefined;
  switch (type) {
    case "string":
      return given({ type, description, enum: listed?.map(String) });
    case "integer":
    case "number":
      return given({ type, description, enum: listed?.map(Number) });
    case "array":
      return given({
        type,
        description,
        items: parameterSchema(typeof choices[0] === "number" ? "number" : "string", undefined, choices),
      });
    default:
      if (listed) throw new TypeError(`A parameter of type ${type} takes no list of values.`);
      return given({ type, description });
  }
}
