import type { Model } from "../../schema/model.ts";
import { messageOf } from "../support/errors.ts";
import { isObject } from "../support/objects.ts";
import { importSchema } from "./import.ts";
import { allShapes, members, resolve } from "./navigate.ts";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`not JSON: ${messageOf(error).replace(/\s+/g, " ")}`, { cause: error });
  }
}

/** The model in a text that holds either one of our models or one of upstream's schemas. */
export function readModel(text: string): Model {
  const value = parseJson(text);
  if (!isObject(value) || value.modelVersion === undefined) return importSchema(value);
  if (value.modelVersion !== 1)
    throw new Error(`its model version, ${value.modelVersion}, needs a newer swmlkit`);
  const model = value as unknown as Model;
  try {
    for (const shape of allShapes(model)) resolve(model, shape);
    if (members(model, "step").length === 0) throw new Error("it has no verbs");
  } catch (error) {
    throw new Error(`a damaged model file: ${messageOf(error)}`, { cause: error });
  }
  return model;
}
