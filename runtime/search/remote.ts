import { isObject } from "../support/objects.ts";
import {
  basicAuthorization,
  callService,
  ServiceError,
  serviceUrl,
  unexpectedReply,
  withPath,
} from "../support/service-call.ts";
import { checkQuery, type SearchOptions, type SearchResult } from "./query.ts";

export interface RemoteOptions extends Omit<SearchOptions, "ranking"> {
  /** `default` by default. */
  indexName?: string;
  /** In place of credentials in the URL. */
  auth?: { user: string; password: string };
  /** By default the search is given 30 seconds. */
  signal?: AbortSignal;
}

const SERVICE = "The search server";

function resultOf(entry: unknown): SearchResult {
  if (!isObject(entry) || typeof entry.content !== "string") throw unexpectedReply(SERVICE);
  const metadata = isObject(entry.metadata) ? entry.metadata : {};
  return {
    content: entry.content,
    score: Number(entry.score) || 0,
    metadata: {
      ...metadata,
      filename: String(metadata.filename ?? ""),
      section: typeof metadata.section === "string" ? metadata.section : null,
      tags: Array.isArray(metadata.tags) ? metadata.tags.map(String) : [],
      metadata: isObject(metadata.metadata) ? metadata.metadata : {},
    },
  };
}

/** Queries a search server, ours or the Python SDK's. `endpoint` may end in `/search` or not. */
export async function searchRemote(
  endpoint: string,
  query: string,
  options: RemoteOptions = {},
): Promise<SearchResult[]> {
  const { indexName = "default", auth, signal = AbortSignal.timeout(30_000) } = options;
  const { count, similarityThreshold, tags } = checkQuery(query, options);
  const url = withPath(serviceUrl(endpoint, "The search server's address"), "/search");
  const reply = await callService({
    service: SERVICE,
    url,
    headers: auth && { authorization: basicAuthorization(auth.user, auth.password) },
    body: {
      query,
      index_name: indexName,
      count,
      similarity_threshold: similarityThreshold,
      tags: tags.length > 0 ? tags : undefined,
    },
    signal,
  }).catch((error: unknown) => {
    if (error instanceof ServiceError && error.status === 401)
      error.message += " It needs the right user and password.";
    if (error instanceof ServiceError && error.status === 404)
      error.message += ` Check that it has an index named "${indexName}".`;
    throw error;
  });
  if (!isObject(reply) || !Array.isArray(reply.results)) throw unexpectedReply(SERVICE);
  return reply.results.map(resultOf);
}
