import type { SwaigFunction } from "../../agent/wire.ts";
import { DataMap } from "../../datamap/data-map.ts";
import type { PomSection } from "../../pom/index.ts";
import type { ToolDefinition } from "../../tools/tool-definition.ts";
import { NO_RESULTS, QUERY, searchSection, UNAVAILABLE } from "../lookup/lookup-skill.ts";
import { type LookupParams, ParamReader } from "../lookup/params.ts";
import { SkillBase, type SkillContext } from "../skill-base.ts";
import { dataSphereRequest, type DataSphereSearch, TOOL } from "./request.ts";

export interface DataSphereServerlessParams extends DataSphereSearch, LookupParams {}

/** The `datasphere` search as a DataMap, which the platform runs without calling the agent. */
export class DataSphereServerlessSkill extends SkillBase<DataSphereServerlessParams> {
  #function!: SwaigFunction;
  #hints: string[] = [];

  getName(): string {
    return "datasphere_serverless";
  }

  getDescription(): string {
    return "Has the platform search documents in SignalWire DataSphere";
  }

  setup(params: DataSphereServerlessParams, { env }: SkillContext): void {
    const { url, headers, body } = dataSphereRequest(params, new ParamReader(this.getName(), params, env));
    const {
      tool_name = TOOL.name,
      description = TOOL.description,
      no_results_message: none = NO_RESULTS,
    } = params;
    this.#hints = [...(params.hints ?? [])];
    this.#function = new DataMap(tool_name)
      .description(description)
      .configure(params.swaig_fields ?? {})
      .parameter("query", QUERY, true)
      .webhook("POST", url.href, { ...headers, "Content-Type": "application/json" })
      .body({ ...body, query_string: "${args.query}" })
      .foreach({ input_key: "chunks", output_key: "passages", max: body.count, append: "\n\n- ${this.text}" })
      .webhookExpressions([
        { string: "${passages}", pattern: "^$", output: none.replaceAll("{query}", "${args.query}") },
      ])
      .output('Results for "${args.query}":${passages}')
      .fallbackOutput(UNAVAILABLE)
      .toSwaigFunction();
  }

  registerTools(): ToolDefinition[] {
    return [];
  }

  override getSwaigFunctions(): SwaigFunction[] {
    return [this.#function];
  }

  override getHints(): string[] {
    return this.#hints;
  }

  override getPromptSections(): PomSection[] {
    return [
      searchSection("Knowledge", this.#function.function, "something that the knowledge base may cover"),
    ];
  }
}
