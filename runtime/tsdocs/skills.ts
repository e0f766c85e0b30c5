import { availableSkills, createSkill } from "../skills/registry.ts";
import { codeBlock } from "./api.ts";
import { ancestorsOf, membersOf, resolveName, type Declaration } from "./declarations.ts";
import { declarationFile, notFound } from "./installation.ts";

export function skillList(): string {
  return availableSkills()
    .sort()
    .map((name) => `- ${name}: ${createSkill(name).getDescription()}`)
    .join("\n");
}

/** The type that the skill's class gives to `SkillBase`, and those that it is made of. */
function parametersOf(skill: string): Declaration[] {
  const table = resolveName(declarationFile("dist/types/runtime/skills/built-in.d.ts"), "BUILT_IN_SKILLS");
  const row = table.flatMap(membersOf).find(({ name }) => name === skill);
  const [skillClass] = row ? resolveName(row.file, /typeof (\w+)/.exec(row.code)?.[1] ?? "") : [];
  const parameters = skillClass
    ? resolveName(skillClass.file, / extends \w+<(\w+)/.exec(skillClass.code)?.[1] ?? "")
    : [];
  return parameters.flatMap((each) => [each, ...ancestorsOf(each)]);
}

export function skillPage(name: string): string {
  if (!availableSkills().includes(name)) throw notFound("skill", name, availableSkills());
  const parameters = parametersOf(name);
  const usage =
    parameters.length > 0
      ? [`\`agent.addSkill("${name}", params)\` takes:`, codeBlock(parameters)]
      : ["It has no parameters."];
  return [`# ${name}`, createSkill(name).getDescription(), ...usage].join("\n\n");
}
