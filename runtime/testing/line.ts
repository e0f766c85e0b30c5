import type { DocumentRequest } from "../../generated/calling/types.ts";
import type { Service } from "../agent/service.ts";
import { kindOf } from "../serve/discovery.ts";
import { isObject } from "../support/objects.ts";
import { Network, publicPart, quoted } from "./network.ts";
import type { CallOptions } from "./options.ts";
import { documentRequest, merged } from "./payloads.ts";
import { siteOf, type Site } from "./site.ts";
import { findAi } from "./tools.ts";

/** An agent or service, the URL of a running one with its credentials, or a SWML document. */
export type CallTarget = Service | string | URL | { sections: object };

async function parsedDocument(text: string, url: URL): Promise<Record<string, unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = (await import("../source/parse.ts")).parseSource(text).value;
  }
  if (isObject(value) && isObject(value.sections)) return value;
  throw new Error(`${publicPart(url)} did not answer with a SWML document, but: ${quoted(text)}`);
}

/** One call as the platform knows it, before any conversation: who is calling, and how to reach the agent. */
export class Line {
  readonly request: DocumentRequest;
  readonly network: Network;
  readonly options: CallOptions;
  /** Set by `fetchDocument()`, unless the call was given a document. */
  document: object | undefined;

  constructor(options: CallOptions = {}, site?: Site) {
    const { call, vars, envs, params, body, editDocumentRequest } = options;
    const request = merged(documentRequest({ call, vars, envs, params }), body);
    this.request = editDocumentRequest?.(request) ?? request;
    this.network = new Network(options, site);
    this.options = options;
  }

  /** An agent takes a top-level `call_id` before the call's own, and binds its token to that. */
  get callId(): string {
    const { call_id, call }: Partial<DocumentRequest> & { call_id?: unknown } = this.request;
    return String(call_id ?? call?.call_id);
  }

  /** The URL that the platform is configured with, query included. */
  get url(): URL | undefined {
    const url = this.network.site && new URL(this.network.site.url);
    for (const [name, value] of Object.entries(this.options.query ?? {})) url?.searchParams.set(name, value);
    return url;
  }

  async fetchDocument(): Promise<object> {
    const { url, network, request } = this;
    if (this.document || !url) return this.document ?? {};
    const method = this.options.method?.toUpperCase() ?? "POST";
    // A GET has a body only in this process, where nothing forbids one.
    const hasBody = !/^(?:GET|HEAD)$/.test(method) || network.site?.send !== undefined;
    if (!hasBody) url.searchParams.set("call_id", this.callId);
    const { text } = await network.request(url.href, hasBody ? request : undefined, { method, signed: true });
    this.document = await parsedDocument(text, url);
    const ai = findAi(this.document);
    network.adopt(ai?.SWAIG?.defaults?.web_hook_url, "/swaig");
    network.adopt(ai?.post_prompt_url, "/post_prompt");
    return this.document;
  }
}

/** Makes up a call to `target`. Nothing is requested yet. */
export async function openLine(target: CallTarget, options: CallOptions = {}): Promise<Line> {
  if (typeof target === "string" || target instanceof URL) {
    if (!URL.canParse(String(target)))
      throw new Error("A string target must be a URL. Parse a document first.");
    return new Line(options, { url: new URL(target) });
  }
  const kind = kindOf(target);
  if (kind === "server") throw new Error("Call one of the server's agents: server.getAgent(route).");
  if (kind) return new Line(options, await siteOf(target as Service, options));
  if (!isObject(target) || !isObject(target.sections)) {
    throw new Error(
      "A call needs an agent (an instance, not its class), a URL, or a document with sections.",
    );
  }
  return Object.assign(new Line(options), { document: target });
}
