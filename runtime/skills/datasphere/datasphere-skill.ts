import type { PomSection } from "../../pom/index.ts";
import { isObject } from "../../support/objects.ts";
import { callService, unexpectedReply } from "../../support/service-call.ts";
import { cleanQuery, LookupSkill, QUERY_PARAMETERS, searchSection } from "../lookup/lookup-skill.ts";
import type { LocalLookupParams, ParamReader } from "../lookup/params.ts";
import { dataSphereRequest, type DataSphereSearch, TOOL } from "./request.ts";

export interface DataSphereParams extends DataSphereSearch, LocalLookupParams {}

const SERVICE = "DataSphere";

export class DataSphereSkill extends LookupSkill<DataSphereParams> {
  getName(): string {
    return "datasphere";
  }

  getDescription(): string {
    return "Searches documents in SignalWire DataSphere";
  }

  protected configure(read: ParamReader<DataSphereParams>): void {
    const { url, headers, body } = dataSphereRequest(this.params, read);
    this.offer({
      ...TOOL,
      parameters: QUERY_PARAMETERS,
      run: async (args, signal) => {
        const query = cleanQuery(args.query);
        const reply = await callService({
          service: SERVICE,
          url,
          headers,
          body: { ...body, query_string: query },
          signal,
        });
        if (!isObject(reply) || !Array.isArray(reply.chunks)) throw unexpectedReply(SERVICE);
        const texts = reply.chunks.flatMap((chunk) =>
          isObject(chunk) && typeof chunk.text === "string" ? chunk.text : [],
        );
        return this.listing(query, texts.slice(0, body.count));
      },
    });
  }

  override getPromptSections(): PomSection[] {
    return [searchSection("Knowledge", this.toolName, "something that the knowledge base may cover")];
  }
}
