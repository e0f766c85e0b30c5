/** Reads the tools of a document, which may come from any server. */
import type { AiConfig, SWAIG, SWAIGFunction, SWAIGIncludes } from "../../generated/calling/types.ts";
import { isObject } from "../support/objects.ts";

export interface Tool {
  name: string;
  description: string;
  parameters?: SWAIGFunction["parameters"];
  /** `local` is served by the agent under test. An `included` tool is defined by its URL on first use. */
  kind: "local" | "external" | "datamap" | "included";
  /** With its credentials. */
  url?: string;
  /** Tools with the same scope share their metadata, and can toggle each other. */
  scope: string;
  /** As it stands in the document. */
  definition: Partial<SWAIGFunction>;
}

/** The settings of the first AI verb: the one that has tools, or else `ai`. */
export function findAi(document: unknown): Partial<AiConfig> | undefined {
  const pending = [document];
  let plain: Partial<AiConfig> | undefined;
  for (const node of pending) {
    if (typeof node !== "object" || node === null) continue;
    if (isObject(node) && isObject(node.SWAIG)) return node;
    if (isObject(node) && isObject(node.ai)) plain ??= node.ai;
    for (const child of Object.values(node)) pending.push(child);
  }
  return plain;
}

function withCredentials(address: string | undefined, user?: string, password = ""): string | undefined {
  if (address === undefined || user === undefined || !URL.canParse(address)) return address;
  const credentials = { username: encodeURIComponent(user), password: encodeURIComponent(password) };
  return Object.assign(new URL(address), credentials).href;
}

function objectsIn<Item>(list: Item[] | undefined): Item[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

export function includeUrl({ url, auth_user, auth_password }: SWAIGIncludes): string {
  return withCredentials(url, auth_user, auth_password) ?? url;
}

export function includesOf({ includes }: SWAIG): SWAIGIncludes[] {
  return objectsIn(includes).filter(({ functions }) => Array.isArray(functions));
}

export function toolsOf(swaig: SWAIG, isLocal: (url: string) => boolean): Tool[] {
  const defined = objectsIn(swaig.functions).map((definition): Tool => {
    // Credentials belong to the URL that they stand beside.
    const hook = definition.web_hook_url === undefined ? { ...swaig.defaults, ...definition } : definition;
    const url = withCredentials(hook.web_hook_url, hook.web_hook_auth_user, hook.web_hook_auth_password);
    return {
      name: definition.function,
      description: definition.description ?? definition.purpose ?? "",
      parameters: definition.parameters ?? definition.argument,
      kind: definition.data_map ? "datamap" : url !== undefined && isLocal(url) ? "local" : "external",
      url,
      scope: definition.meta_data_token ?? url ?? "",
      definition,
    };
  });
  const included = includesOf(swaig).flatMap((include) =>
    include.functions.map((name): Tool => {
      const url = includeUrl(include);
      return { name, description: "", kind: "included", url, scope: url, definition: {} };
    }),
  );
  return [...defined, ...included];
}
