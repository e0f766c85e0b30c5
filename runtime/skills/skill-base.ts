import type { Hint, SwaigFunction } from "../agent/wire.ts";
import type { PomSection } from "../pom/index.ts";
import type { Log } from "../serve/log.ts";
import type { Env } from "../serve/settings.ts";
import type { ToolDefinition } from "../tools/tool-definition.ts";

export interface SkillContext {
  /** The agent's environment: `process.env`, or its `envProvider`. */
  env: Env;
  log: Log;
}

/** A bundle of tools, hints, data and prompt sections. Each `addSkill` makes one instance. */
export abstract class SkillBase<Params = Record<string, unknown>> {
  abstract getName(): string;
  abstract getDescription(): string;

  /**
   * Checks and keeps the parameters. To refuse them, throw an error that says why, or return `false`.
   * Requests wait for a promise; if it fails, the next request calls `setup` again.
   */
  abstract setup(params: Params, context: SkillContext): boolean | void | Promise<boolean | void>;

  /** This and the getters below are called once, after `setup` has succeeded. */
  abstract registerTools(): ToolDefinition[];

  /** Tools that run elsewhere, such as DataMaps. */
  getSwaigFunctions(): SwaigFunction[] {
    return [];
  }

  getHints(): Hint[] {
    return [];
  }

  getGlobalData(): Record<string, unknown> {
    return {};
  }

  getPromptSections(): PomSection[] {
    return [];
  }

  getVersion(): string {
    return "1.0.0";
  }

  /** The skill is refused unless all of these are set. */
  getRequiredEnvVars(): string[] {
    return [];
  }
}
