import { DateTimeSkill } from "./datetime/datetime-skill.ts";
import { MathSkill } from "./math/math-skill.ts";

/** Every agent loads these modules, so a skill imports anything heavy only when it is used. */
export const BUILT_IN_SKILLS = {
  // One line for each: `name: SkillClass,`
  datetime: DateTimeSkill,
  math: MathSkill,
};
