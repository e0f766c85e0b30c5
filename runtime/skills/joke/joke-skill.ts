import type { PomSection } from "../../pom/index.ts";
import { isObject } from "../../support/objects.ts";
import { callService, serviceUrl, unexpectedReply, withPath } from "../../support/service-call.ts";
import { LookupSkill } from "../lookup/lookup-skill.ts";
import type { LocalLookupParams, LookupParams, ParamReader } from "../lookup/params.ts";

export interface JokeParams extends LookupParams, Pick<LocalLookupParams, "timeout"> {
  /** Default: `API_NINJAS_KEY`. */
  api_key?: string;
  /** In place of `https://api.api-ninjas.com`. */
  base_url?: string;
}

const SERVICE = "API Ninjas";

export class JokeSkill extends LookupSkill<JokeParams> {
  getName(): string {
    return "joke";
  }

  getDescription(): string {
    return "Tells jokes from API Ninjas";
  }

  protected configure(read: ParamReader<JokeParams>): void {
    const {
      base_url = "https://api.api-ninjas.com",
      no_results_message: none = "No joke came back. Tell the caller so.",
    } = this.params;
    const base = serviceUrl(base_url, "joke: base_url");
    const headers = { "x-api-key": read.required("api_key", "API_NINJAS_KEY") };
    this.offer({
      name: "get_joke",
      description: "Get a joke to tell the caller",
      parameters: {
        type: "object",
        properties: {
          type: { type: "string", enum: ["jokes", "dadjokes"], description: "The kind of joke" },
        },
      },
      async run({ type = "jokes" }, signal) {
        const reply = await callService({
          service: SERVICE,
          url: withPath(base, `/v1/${type}`),
          headers,
          signal,
        });
        if (!Array.isArray(reply)) throw unexpectedReply(SERVICE);
        const [first]: unknown[] = reply;
        return isObject(first) && typeof first.joke === "string"
          ? `Tell the caller this joke: ${first.joke}`
          : none;
      },
    });
  }

  override getPromptSections(): PomSection[] {
    return [
      { title: `Jokes (${this.toolName})`, body: `Call ${this.toolName} when the caller asks for a joke.` },
    ];
  }
}
