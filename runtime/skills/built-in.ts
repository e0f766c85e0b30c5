import { DataSphereSkill } from "./datasphere/datasphere-skill.ts";
import { DataSphereServerlessSkill } from "./datasphere/serverless-skill.ts";
import { DateTimeSkill } from "./datetime/datetime-skill.ts";
import { JokeSkill } from "./joke/joke-skill.ts";
import { MathSkill } from "./math/math-skill.ts";
import { VectorSearchSkill } from "./vector-search/vector-search-skill.ts";
import { WebSearchSkill } from "./web-search/web-search-skill.ts";
import { McpGatewaySkill } from "./mcp-gateway/mcp-gateway-skill.ts";

/** Every agent loads these modules, so a skill imports anything heavy only when it is used. */
export const BUILT_IN_SKILLS = {
  // One line for each: `name: SkillClass,`
  datetime: DateTimeSkill,
  math: MathSkill,
  joke: JokeSkill,
  datasphere: DataSphereSkill,
  datasphere_serverless: DataSphereServerlessSkill,
  native_vector_search: VectorSearchSkill,
  web_search: WebSearchSkill,
  mcp_gateway: McpGatewaySkill,
};
