import type { Call, DocumentRequest, SwaigRequest } from "../../generated/calling/types.ts";
import type { WebhookFetch } from "../datamap/simulate.ts";

/** A reply's JSON, a `Response`, or a function of the request that gives either. */
export type Stub = object | ((request: Request) => unknown);

/** One request and its reply. The URL has no credentials or query, as they hold secrets. */
export interface Exchange {
  method: string;
  url: string;
  payload: unknown;
  status?: number;
}

export interface CallOptions {
  /** Replaces fields of the made-up call, such as `from` or `type`. */
  call?: Partial<Call>;
  vars?: DocumentRequest["vars"];
  envs?: DocumentRequest["envs"];
  params?: DocumentRequest["params"];

  /** The method of the request for the document. Default: POST. */
  method?: string;
  /** Its query, as a dynamic configuration callback sees it. */
  query?: Record<string, string>;
  headers?: Record<string, string>;
  /** Merged into its body. */
  body?: Record<string, unknown>;
  /** Has the last word on its body. */
  editDocumentRequest?: (request: DocumentRequest) => DocumentRequest;
  /** Signs it, for a URL that wants that. An agent's own key is found. */
  signingKey?: string;

  /** Tool requests also hold the fields that the platform sends only on demand, such as `call_log`. */
  fullData?: boolean;
  /** Merged into each tool request. */
  toolData?: Record<string, unknown>;
  /** Has the last word on each tool request. */
  editToolRequest?: (request: SwaigRequest) => SwaigRequest;

  /** Replies to DataMaps and outside webhooks, by the start of their URL. */
  stubs?: Record<string, Stub>;
  /** Makes the requests that no stub answers. Without it they fail: pass `fetch` to use the network. */
  fetch?: WebhookFetch;
  /** The longest wait for one reply. Default: 30,000. */
  timeoutMs?: number;
  /** Hears of each request for the document, a webhook or the summary, once it has ended. */
  onExchange?: (exchange: Exchange) => void;
}
