import type { PomSection } from "../../pom/index.ts";
import { ServiceError } from "../../support/service-call.ts";
import { ToolError } from "../../tools/failure.ts";
import type { ArgumentsOf, ToolParameters } from "../../tools/parameters.ts";
import { ToolDefinition } from "../../tools/tool-definition.ts";
import { SkillBase, type SkillContext } from "../skill-base.ts";
import { type LocalLookupParams, ParamReader } from "./params.ts";

export const QUERY = {
  type: "string",
  description: "What to look for, as a question or a few words",
} as const;
export const QUERY_PARAMETERS = {
  type: "object",
  properties: { query: QUERY },
  required: ["query"],
} as const;
export const NO_RESULTS = 'Nothing was found for "{query}". Tell the caller so, or try other words.';
export const UNAVAILABLE =
  "The lookup is not available right now. Tell the caller so, and offer to help another way.";

const BUSY = "The service is busy right now. Tell the caller so, and offer to try again in a moment.";
const SLOW = "The lookup took too long. Tell the caller so, and offer to try again.";
/** Lets a lookup that ran out of time answer in its own words before the tool is cut off. */
const GRACE_MS = 1000;
const MAX_QUERY_LENGTH = 400;

export interface Lookup<Parameters extends ToolParameters> {
  name: string;
  description: string;
  parameters: Parameters;
  run(args: ArgumentsOf<Parameters>, signal: AbortSignal): Promise<string>;
}

export function searchSection(title: string, tool: string, subject: string): PomSection {
  const bullets = [
    "Answer from the results, briefly and in your own words.",
    "If they do not hold the answer, say so rather than guess.",
  ];
  return {
    title: `${title} (${tool})`,
    body: `Call ${tool} when the caller asks about ${subject}.`,
    bullets,
  };
}

/** The query as it is sent on. Without words there is nothing to ask. */
export function cleanQuery(query: string): string {
  const words = query.trim().slice(0, MAX_QUERY_LENGTH);
  if (!words) throw new ToolError("The query was empty. Ask the caller what to look for.");
  return words;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** A skill with one tool, which asks something that may be slow or down and always has an answer in time. */
export abstract class LookupSkill<Params extends LocalLookupParams> extends SkillBase<Params> {
  protected params!: Params;
  protected context!: SkillContext;
  protected toolName = "";
  #tools: ToolDefinition[] = [];
  #maxLength = 0;
  #timeoutMs = 0;

  protected abstract configure(read: ParamReader<Params>): void | Promise<void>;

  setup(params: Params, context: SkillContext): void | Promise<void> {
    this.params = params;
    this.context = context;
    const common = new ParamReader<LocalLookupParams>(this.getName(), params, context.env);
    this.#maxLength = common.integer("max_content_length", 32_768, 100, 1_000_000);
    this.#timeoutMs = Math.ceil(common.number("timeout", 10, 0.01, 120) * 1000);
    return this.configure(new ParamReader(this.getName(), params, context.env));
  }

  registerTools(): ToolDefinition[] {
    return this.#tools;
  }

  override getHints(): string[] {
    return [...(this.params.hints ?? [])];
  }

  protected offer<const Parameters extends ToolParameters>(
    lookup: Lookup<Parameters>,
    timeoutMs = this.#timeoutMs,
  ): void {
    const {
      tool_name: name = lookup.name,
      description = lookup.description,
      swaig_fields: fields,
    } = this.params;
    const handler = async (args: ArgumentsOf<Parameters>): Promise<string> => {
      try {
        return await lookup.run(args, AbortSignal.timeout(timeoutMs));
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        this.context.log("warn", "lookup_failed", { tool: name, reason: error.message });
        throw new ToolError(error.kind === "timeout" ? SLOW : error.status === 429 ? BUSY : UNAVAILABLE);
      }
    };
    const { parameters } = lookup;
    this.toolName = name;
    this.#tools = [
      new ToolDefinition({
        ...fields,
        name,
        description,
        parameters,
        handler,
        timeoutMs: timeoutMs + GRACE_MS,
      }),
    ];
  }

  /** The reply that lists what a search found. */
  protected listing(query: string, results: readonly string[]): string {
    const {
      no_results_message: none = NO_RESULTS,
      response_prefix: prefix,
      response_postfix: postfix,
    } = this.params;
    const share = Math.floor(this.#maxLength / results.length);
    const found = results.map((text, at) => clip(`[${at + 1}] ${text}`, share));
    const body =
      found.length > 0 ? [`Results for "${query}":`, ...found] : [none.replaceAll("{query}", () => query)];
    return [prefix, ...body, postfix].filter(Boolean).join("\n\n");
  }
}
