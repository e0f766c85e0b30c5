import { isUnder, wholeBody } from "../serve/http.ts";
import type { HttpRequest } from "../serve/http.ts";
import { checkAtStart } from "./host.ts";
import type { Deployable } from "./host.ts";

type Fields<Value> = Record<string, Value | undefined> | null;

interface EventBase {
  headers?: Fields<string>;
  body?: string | null;
  isBase64Encoded?: boolean;
}

/** From a function URL, or an API Gateway HTTP API. */
export interface LambdaEventV2 extends EventBase {
  rawPath: string;
  rawQueryString?: string;
  requestContext: { http: { method: string }; domainName?: string; stage?: string };
}

/** From an API Gateway REST API. */
export interface LambdaEventV1 extends EventBase {
  httpMethod: string;
  path: string;
  queryStringParameters?: Fields<string>;
  multiValueQueryStringParameters?: Fields<string[]>;
  requestContext?: { domainName?: string; stage?: string; path?: string };
}

export type LambdaEvent = LambdaEventV1 | LambdaEventV2;

export interface LambdaResult {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
  isBase64Encoded: boolean;
}

type Location = Pick<HttpRequest, "method" | "target" | "prefix">;

function withQuery(path: string, query: string | undefined): string {
  return query ? `${path || "/"}?${query}` : path || "/";
}

function locateV2({
  rawPath,
  rawQueryString,
  requestContext: { http, stage, domainName },
}: LambdaEventV2): Location {
  const staged = stage && isUnder(rawPath, `/${stage}`) ? `/${stage}` : "";
  // A custom domain is mapped to its stage, and does not show it.
  const prefix = domainName?.includes(".execute-api.") ? staged : "";
  return { method: http.method, prefix, target: withQuery(rawPath.slice(staged.length), rawQueryString) };
}

function locateV1(event: LambdaEventV1): Location {
  const fields = event.multiValueQueryStringParameters ?? event.queryStringParameters ?? {};
  const pairs = Object.entries(fields).flatMap(([name, values = []]) =>
    [values].flat().map((value) => `${encodeURIComponent(name)}=${encodeURIComponent(value)}`),
  );
  // The context's path is the public one: it has the stage, unless a custom domain hides that.
  const { stage, path: publicPath = "" } = event.requestContext ?? {};
  const staged = stage && publicPath.length > event.path.length && isUnder(publicPath, `/${stage}`);
  return {
    method: event.httpMethod,
    prefix: staged ? `/${stage}` : "",
    target: withQuery(event.path, pairs.join("&")),
  };
}

export function createLambdaHandler(target: Deployable): (event: LambdaEvent) => Promise<LambdaResult> {
  checkAtStart(target);
  return async (event) => {
    if (!("rawPath" in event || "httpMethod" in event)) {
      throw new Error("This is not an HTTP event: invoke the function through a function URL or API Gateway");
    }
    const fields = Object.entries(event.headers ?? {});
    const headers = Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value]));
    const result = await target.handleRequest({
      ...("rawPath" in event ? locateV2(event) : locateV1(event)),
      headers,
      origin: `https://${event.requestContext?.domainName ?? headers.host ?? ""}`,
      readBody: wholeBody(Buffer.from(event.body ?? "", event.isBase64Encoded ? "base64" : "utf8")),
    });
    return {
      statusCode: result.status,
      headers: { ...result.headers },
      body: String(result.body),
      isBase64Encoded: false,
    };
  };
}
