import type { ParsedText, SwaigRequest } from "../../../generated/calling/types.ts";
import type { FunctionResult } from "../../result/function-result.ts";
import { HttpError, jsonResult } from "../../serve/http.ts";
import type { HttpResult } from "../../serve/http.ts";
import type { Visit } from "../../serve/router.ts";
import { isObject } from "../../support/objects.ts";
import { FAILURE_HEADER, failureOf, isToolError, ToolFailure } from "../../tools/failure.ts";
import { toFunctionResult } from "../../tools/returned.ts";
import { TOOL_NAME } from "../../tools/tool-definition.ts";
import type { Core } from "../core.ts";
import type { Draft } from "../draft.ts";
import { answerSignatures, asksForSignatures } from "./document.ts";

export type Dispatch = (draft: Draft, name: string, args: unknown, raw: SwaigRequest) => unknown;

/** The value in a field that the platform sends both parsed and as text. Text that is not JSON stays text. */
export function parsedValue(field: unknown): unknown {
  const { parsed, raw }: Partial<ParsedText> = isObject(field) ? field : {};
  const first: unknown = Array.isArray(parsed) ? parsed[0] : undefined;
  if (first !== undefined && first !== null) return first;
  if (typeof raw !== "string" || raw.trim() === "") return undefined;
  try {
    return JSON.parse(raw.trim().replace(/^```(?:json)?|```$/g, ""));
  } catch {
    return raw;
  }
}

async function resultOf(core: Core, visit: Visit, name: string, dispatch: Dispatch): Promise<FunctionResult> {
  const raw = visit.body as unknown as SwaigRequest;
  const callFault = core.tokenFault(visit, "call", raw.call_id);
  const fault = callFault && core.tokenFault(visit, "tool", name) && callFault;
  const isSecure = (draft: Draft): boolean | undefined =>
    draft.config.tools.get(name)?.definition?.isSecure();
  const refusal = (): ToolFailure => new ToolFailure("refused", `The token is ${fault}`);
  if (fault && isSecure(core.draft)) return refusal();
  const draft = await core.draftFor(visit);
  if (fault && isSecure(draft) !== false) return refusal();
  return toFunctionResult(await dispatch(draft, name, parsedValue(raw.argument) ?? {}, raw));
}

export async function answerToolCall(core: Core, visit: Visit, dispatch: Dispatch): Promise<HttpResult> {
  if (asksForSignatures(visit)) return answerSignatures(core, visit);
  const { function: name, call_id }: Partial<SwaigRequest> = visit.body;
  if (typeof name !== "string" || !TOOL_NAME.test(name))
    throw new HttpError(400, "The body names no valid function");
  let failure: ToolFailure;
  try {
    const result = await resultOf(core, visit, name, dispatch);
    if (!(result instanceof ToolFailure)) {
      core.settings.log("debug", "tool_called", { tool: name, call_id });
      return jsonResult(result.toMap());
    }
    failure = result;
  } catch (error) {
    failure = failureOf(error);
  }
  const { kind, cause } = failure;
  const isExpected = isToolError(cause) && cause.cause === undefined;
  core.settings.log(
    (kind === "error" && !isExpected) || kind === "timeout" ? "error" : "warn",
    "tool_failed",
    {
      tool: name,
      call_id,
      kind,
      cause: isExpected ? cause.message : cause,
    },
  );
  return jsonResult(failure.toMap(), 200, { [FAILURE_HEADER]: kind });
}
