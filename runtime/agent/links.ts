import { canonicalQuery } from "../serve/query.ts";
import type { Config } from "./config.ts";
import { callbackUrl, QUERY_HOLE } from "./template.ts";
import { hasSecureTool } from "./toolbox.ts";

/** A URL of the user's gets the token only if it may lead back here, to something that needs it. */
function customUrl(url: string, config: Config, needsToken: boolean): string {
  const query = needsToken ? QUERY_HOLE : canonicalQuery(config.query);
  return query ? `${url}${url.includes("?") ? "&" : "?"}${query}` : url;
}

export function swaigUrl(config: Config): string {
  const { webHookUrl, tools } = config;
  return webHookUrl === undefined
    ? callbackUrl("/swaig")
    : customUrl(webHookUrl, config, hasSecureTool(tools));
}

export function postPromptUrl(config: Config): string | undefined {
  const handled = Boolean(config.onSummary ?? config.onFetchConversation);
  if (config.postPromptUrl !== undefined) return customUrl(config.postPromptUrl, config, handled);
  return handled || config.postPrompt ? callbackUrl("/post_prompt") : undefined;
}

export function checkUrl(subject: string, url: string): string {
  if (/^(?:https?:\/\/|[$%]\{)[^\s#]+$/.test(url)) return url;
  throw new Error(`${subject} needs an http or https URL, with any space or # percent-encoded`);
}
