import { isObject } from "../../support/objects.ts";
import { callService, serviceUrl, unexpectedReply, withPath } from "../../support/service-call.ts";
import type { ParamReader } from "../lookup/params.ts";

export interface ProviderParams {
  /** Default: the first that has its parameters or variables set. */
  provider?: "google" | "brave" | "searxng";
  /** Default: `GOOGLE_SEARCH_API_KEY` or `BRAVE_SEARCH_API_KEY`. */
  api_key?: string;
  /** For Google. Default: `GOOGLE_SEARCH_ENGINE_ID`. */
  search_engine_id?: string;
  /** Your SearXNG instance (default: `SEARXNG_URL`), or another address for Google's or Brave's API. */
  base_url?: string;
}

export interface WebResult {
  title: string;
  url: string;
  snippet: string;
}

interface Provider {
  service: string;
  url: URL;
  headers?: Record<string, string>;
  query(words: string, count: number): Record<string, string>;
  list(reply: Record<string, unknown>): unknown;
  /** The names of a result's address and summary. */
  fields: [url: string, snippet: string];
}

type Setup = (read: ParamReader<ProviderParams>, at: (fallback: string, path: string) => URL) => Provider;

const BRAVE_MAX_WORDS = 50;

export const PROVIDERS: Record<NonNullable<ProviderParams["provider"]>, Setup> = {
  google(read, at) {
    const key = read.required("api_key", "GOOGLE_SEARCH_API_KEY");
    const cx = read.required("search_engine_id", "GOOGLE_SEARCH_ENGINE_ID");
    return {
      service: "Google Custom Search",
      url: at("https://www.googleapis.com", "/customsearch/v1"),
      query: (q, count) => ({ key, cx, q, num: `${count}` }),
      list: (reply) => reply.items ?? [],
      fields: ["link", "snippet"],
    };
  },
  brave: (read, at) => ({
    service: "Brave Search",
    url: at("https://api.search.brave.com", "/res/v1/web/search"),
    headers: { "x-subscription-token": read.required("api_key", "BRAVE_SEARCH_API_KEY") },
    query: (words, count) => ({
      q: words.split(/\s+/, BRAVE_MAX_WORDS).join(" "),
      count: `${count}`,
      text_decorations: "false",
    }),
    list: (reply) => (isObject(reply.web) ? reply.web.results : []),
    fields: ["url", "description"],
  }),
  searxng: (read, at) => ({
    service: "SearXNG",
    url: at(read.required("base_url", "SEARXNG_URL"), "/search"),
    query: (q) => ({ q, format: "json" }),
    list: (reply) => reply.results,
    fields: ["url", "content"],
  }),
};

export type WebSearch = (query: string, count: number, signal: AbortSignal) => Promise<WebResult[]>;

export function webSearch(
  setUp: Setup,
  read: ParamReader<ProviderParams>,
  baseUrl: string | undefined,
): WebSearch {
  const provider = setUp(read, (fallback, path) =>
    withPath(serviceUrl(baseUrl ?? fallback, "web_search: base_url"), path),
  );
  const { service, headers, fields } = provider;
  return async (query, count, signal) => {
    const url = new URL(provider.url);
    for (const [name, value] of Object.entries(provider.query(query, count)))
      url.searchParams.set(name, value);
    const reply = await callService({ service, url, headers, signal });
    const list = isObject(reply) && provider.list(reply);
    if (!Array.isArray(list)) throw unexpectedReply(service);
    return list
      .filter(isObject)
      .slice(0, count)
      .map((item) => {
        const text = (field: string): string => (typeof item[field] === "string" ? item[field] : "");
        return { title: text("title"), url: text(fields[0]), snippet: text(fields[1]) };
      });
  };
}
