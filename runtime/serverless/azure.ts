import { isUnder, pathOf } from "../serve/http.ts";
import { fromWebRequest } from "../serve/web.ts";
import type { WebRequest } from "../serve/web.ts";
import { checkAtStart } from "./host.ts";
import type { Deployable } from "./host.ts";

export interface AzureResult {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type AzureHandler = (request: WebRequest, context: { functionName: string }) => Promise<AzureResult>;

/** An HTTP handler for version 4 of Azure's Node model. Give its function the route `<name>/{*path}`. */
export function createAzureHandler(target: Deployable): AzureHandler {
  checkAtStart(target);
  return async (request, { functionName }) => {
    const incoming = fromWebRequest(request);
    const path = pathOf(incoming).toLowerCase();
    const mount = [`/api/${functionName}`, "/api"].find((each) => isUnder(path, each.toLowerCase())) ?? "";
    const rest = incoming.target.slice(mount.length);
    const { status, headers, body } = await target.handleRequest({
      ...incoming,
      prefix: incoming.target.slice(0, mount.length),
      target: rest.startsWith("/") ? rest : `/${rest}`,
    });
    return { status, headers: { ...headers }, body: String(body) };
  };
}
