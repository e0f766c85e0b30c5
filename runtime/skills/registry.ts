import { own } from "../support/objects.ts";
import { nearest } from "../support/spelling.ts";
import { BUILT_IN_SKILLS } from "./built-in.ts";
import type { SkillBase } from "./skill-base.ts";

export type SkillClass<Params = never> = new () => SkillBase<Params>;

type BuiltInParams = {
  [Name in keyof typeof BUILT_IN_SKILLS]: (typeof BUILT_IN_SKILLS)[Name] extends SkillClass<infer Params>
    ? Params
    : never;
};

/** The parameters of each skill by name. Add your own through declaration merging. */
export interface SkillParams extends BuiltInParams {}

export type SkillName = keyof SkillParams | (string & {});
export type ParamsOf<Name> = Name extends keyof SkillParams ? SkillParams[Name] : Record<string, unknown>;

const registered = new Map<string, SkillClass>();

/** Lets every agent add the skill by its name. */
export function registerSkill(Skill: SkillClass): void {
  const name = new Skill().getName();
  const existing = findSkill(name);
  if (existing && existing !== Skill) throw new Error(`A skill named "${name}" is already registered`);
  registered.set(name, Skill);
}

export function availableSkills(): string[] {
  return [...new Set([...Object.keys(BUILT_IN_SKILLS), ...registered.keys()])];
}

function findSkill(name: string): SkillClass | undefined {
  return registered.get(name) ?? own<SkillClass>(BUILT_IN_SKILLS, name);
}

/** A new instance, not yet set up. */
export function createSkill(name: string): SkillBase<never> {
  const Skill = findSkill(name);
  if (Skill) return new Skill();
  const meant = nearest(name, availableSkills());
  const advice = meant
    ? `Did you mean "${meant}"?`
    : `Use one of ${availableSkills().join(", ")}, or call registerSkill first.`;
  throw new Error(`There is no skill ${JSON.stringify(name)}. ${advice}`);
}
