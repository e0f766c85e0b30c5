import { Masker } from "../../datamap/simulator/masking.ts";
import { isObject, mapValues } from "../../support/objects.ts";
import { publicPart } from "../../testing/network.ts";
import type { Tool } from "../../testing/tools.ts";
import { describeParameters, oneLine } from "./parameters.ts";

export const KINDS: Record<Tool["kind"], string> = {
  local: "LOCAL webhook",
  external: "EXTERNAL webhook",
  datamap: "DataMap function - serverless",
  included: "included from another server",
};

/** A tool's definition or a request, as text without its credentials. */
export function maskedJson(value: unknown, indent?: number): string {
  const masker = new Masker();
  const text = JSON.stringify(value, (key, field: unknown) => {
    if (key === "headers" && isObject(field)) return masker.headers(mapValues(field, String));
    if (/^(?:params|global_data|meta_data|vars|envs|SWMLVars)$/.test(key)) return masker.fields(field);
    if (typeof field !== "string") return field;
    if (key.endsWith("password")) return masker.hide(field);
    return /^https?:/.test(field) ? masker.url(field).replace(/(?<=^https?:\/\/)[^/]*@/, "***@") : field;
  });
  return JSON.stringify(masker.scrub(JSON.parse(text)), undefined, indent);
}

function described(tool: Tool, verbose: boolean): string[] {
  const { name, description, kind, url, definition } = tool;
  const isElsewhere = url !== undefined && (kind === "external" || kind === "included");
  return [
    `  ${oneLine(`${name} - ${description} (${KINDS[kind]})`)}`,
    ...(isElsewhere ? [`    External URL: ${publicPart(url)}`] : []),
    ...(kind === "included" ? [] : [describeParameters(tool, "    ")]),
    ...(verbose ? [`    Config: ${maskedJson(definition)}`] : []),
  ];
}

export function listTools(tools: readonly Tool[], verbose = false): string {
  const lines = tools.flatMap((tool) => described(tool, verbose));
  return lines.length > 0 ? ["Available SWAIG functions:", ...lines].join("\n") : "No SWAIG functions.";
}

export function toolsAsJson(tools: readonly Tool[]): string {
  return JSON.stringify(
    tools.map(({ name, description, kind, parameters }) => ({ name, description, kind, parameters })),
  );
}
