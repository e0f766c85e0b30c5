import { checkAi, snapshot } from "../agent/check.ts";
import type { Hint, SwaigFunction } from "../agent/wire.ts";
import { toWirePom } from "../pom/index.ts";
import type { Pom } from "../pom/index.ts";
import { messageOf } from "../support/errors.ts";
import { refuseMisspelt } from "../support/options.ts";
import type { ToolDefinition } from "../tools/tool-definition.ts";
import { BUILT_IN_SKILLS } from "./built-in.ts";
import type { SkillBase, SkillContext } from "./skill-base.ts";

/** What a skill gives to an agent. */
export interface SkillParts {
  tools: (ToolDefinition | SwaigFunction)[];
  hints: Hint[];
  globalData: Record<string, unknown>;
  sections: Pom;
}

/** A skill keeps its parameters, so a second set-up would change the first agent's, or another tenant's. */
const inUse = new WeakSet<object>();

function isBuiltIn(skill: object): boolean {
  return Object.values(BUILT_IN_SKILLS).some((Skill) => skill.constructor === Skill);
}

function noting(params: object, asked: Set<string>): object {
  return new Proxy(params, { get: (target, key) => (asked.add(String(key)), Reflect.get(target, key)) });
}

/** One skill on its way into an agent. A set-up that needs no waiting is done when the constructor returns. */
export class SkillSetup {
  readonly name: string;
  parts: SkillParts | undefined;
  readonly #skill: SkillBase<never>;
  readonly #setUp: () => ReturnType<SkillBase["setup"]>;
  readonly #params: object;
  readonly #asked = new Set<string>();
  #attempt: Promise<void> | undefined;

  constructor(skill: SkillBase<never>, params: object, context: SkillContext) {
    this.name = skill.getName();
    this.#skill = skill;
    if (inUse.has(skill))
      throw new Error(`This instance of the skill ${this.name} was added before. Make a new one each time`);
    this.#params = params;
    // What a built-in skill asks for tells which parameters it has, with no list to keep.
    const given = isBuiltIn(skill) ? noting(params, this.#asked) : params;
    this.#setUp = () => skill.setup(given as never, context);
    const missing = skill.getRequiredEnvVars().filter((name) => context.env(name) === undefined);
    if (missing.length > 0)
      throw new Error(`The skill ${this.name} needs the environment variable ${missing.join(" and ")}`);
    inUse.add(skill);
    this.#start();
  }

  /** Waits for the set-up, and starts it again if the last attempt failed. */
  async finish(): Promise<void> {
    if (!this.parts && !this.#attempt) this.#start();
    await this.#attempt;
  }

  #start(): void {
    const outcome = this.#setUp();
    if (!(outcome instanceof Promise)) return this.#collect(outcome);
    this.#attempt = outcome.then(
      (accepted) => this.#collect(accepted),
      (error: unknown) => {
        throw new Error(`The skill ${this.name} could not be set up: ${messageOf(error)}`, { cause: error });
      },
    );
    this.#attempt.catch(() => (this.#attempt = undefined));
  }

  #collect(accepted: boolean | void): void {
    if (accepted === false) throw new Error(`The skill ${this.name} refused its parameters`);
    const skill = this.#skill;
    const hints = snapshot(skill.getHints());
    const sections = snapshot(skill.getPromptSections());
    checkAi(
      `The skill ${this.name}`,
      sections.length > 0 ? { hints, prompt: { pom: toWirePom(sections) } } : { hints },
    );
    const tools = [...skill.registerTools(), ...skill.getSwaigFunctions()];
    refuseMisspelt(`The skill ${this.name}`, this.#params as Record<string, unknown>, [...this.#asked]);
    this.parts = { tools, hints, sections, globalData: snapshot(skill.getGlobalData()) };
  }
}
