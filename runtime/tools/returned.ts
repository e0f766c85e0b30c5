import type { SwaigResponse } from "../../generated/calling/types.ts";
import { FunctionResult, isFunctionResult } from "../result/function-result.ts";
import { isObject } from "../support/objects.ts";

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Takes whatever a handler returned. Plain data reaches the model as JSON. */
export function toFunctionResult(returned: unknown): FunctionResult {
  if (isFunctionResult(returned)) return returned;
  if (returned === undefined || returned === null) return new FunctionResult();
  if (returned instanceof Error) throw returned;
  if (!isObject(returned)) return new FunctionResult(asText(returned));
  const { response, action, post_process, ...data }: SwaigResponse = returned;
  const hasActions = typeof action === "object" && action !== null;
  if (!hasActions && (response === undefined || Object.keys(data).length > 0))
    return new FunctionResult(asText(returned));
  const isToolResult = isObject(response) && ("tool_result" in response || "tool_prompt" in response);
  const result = new FunctionResult(isToolResult ? response : asText(response ?? ""), post_process === true);
  return hasActions ? result.addActions([action].flat()) : result;
}
