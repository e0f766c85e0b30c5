import type { DocumentRequest, SignatureRequest } from "../../../generated/calling/types.ts";
import { HttpError, JSON_HEADERS, jsonResult } from "../../serve/http.ts";
import type { HttpResult } from "../../serve/http.ts";
import type { Visit } from "../../serve/router.ts";
import type { Core } from "../core.ts";
import type { SwaigFunction } from "../wire.ts";

function requireSignature({ lacksSignature }: Visit): void {
  if (lacksSignature) throw new HttpError(403, "The request is not signed");
}

export function asksForSignatures({ body }: Visit): boolean {
  return body.action === ("get_signature" satisfies SignatureRequest["action"]);
}

/** Answers a document that `includes` these tools. It names no call, so each token is bound to its tool. */
export async function answerSignatures(core: Core, visit: Visit): Promise<HttpResult> {
  requireSignature(visit);
  const url = `${core.routeUrl(core.baseOf(visit))}/swaig`;
  const draft = await core.draftFor(visit);
  const { functions }: Partial<SignatureRequest> = visit.body;
  const wanted = Array.isArray(functions) && functions.length > 0 ? new Set(functions) : undefined;
  const tools = [...draft.config.tools.values()].filter(({ name }) => wanted?.has(name) ?? true);
  const signatures = tools.map(({ name, swaig, definition }): SwaigFunction => {
    if (!definition) return swaig;
    return {
      web_hook_url: `${url}?${core.signedQuery(draft, { scope: "tool", id: name }, visit.query)}`,
      ...swaig,
    };
  });
  return jsonResult(signatures);
}

export async function answerDocument(core: Core, visit: Visit): Promise<HttpResult> {
  if (asksForSignatures(visit)) return answerSignatures(core, visit);
  requireSignature(visit);
  const base = core.baseOf(visit);
  const { call }: Partial<DocumentRequest> = visit.body;
  const given = visit.body.call_id ?? call?.call_id ?? visit.query.call_id;
  const callId = typeof given === "string" ? given : "";
  const body = core.render(await core.draftFor(visit), base, callId, visit.query);
  core.settings.log("debug", "document_served", { call_id: callId });
  return { status: 200, headers: JSON_HEADERS, body };
}
