import type { SkillParts, SkillSetup } from "../skills/skill-setup.ts";
import type { Draft } from "./draft.ts";
import { toRegistered, withTools } from "./toolbox.ts";

function toolNames({ parts }: SkillSetup): string[] {
  return parts?.tools.map((tool) => ("handler" in tool ? tool.name : tool.function)) ?? [];
}

function install(draft: Draft, setup: SkillSetup, parts: SkillParts): void {
  const { config, base } = draft;
  const added = parts.tools.map((tool) => toRegistered(tool, setup.name));
  const tools = withTools(config.tools, added, base?.config.tools);
  // A view that adds a skill again replaces its tools, and must not repeat its prompt.
  const names = toolNames(setup).join();
  const skills = config.skills.filter(
    (other) => other === setup || other.name !== setup.name || toolNames(other).join() !== names,
  );
  draft.change({
    tools,
    skills: skills.includes(setup) ? skills : [...skills, setup],
    pendingSkills: config.pendingSkills.filter((other) => other !== setup),
  });
}

export function addSkillTo(draft: Draft, setup: SkillSetup): void {
  const { skills, pendingSkills } = draft.config;
  if (setup.parts) install(draft, setup, setup.parts);
  else draft.change({ skills: [...skills, setup], pendingSkills: [...pendingSkills, setup] });
}

/** Installs in the order of adding, so that every replica renders the same document. */
export async function settleSkills(draft: Draft): Promise<void> {
  for (let setup; (setup = draft.config.pendingSkills[0]);) {
    await setup.finish();
    if (setup.parts && draft.config.pendingSkills.includes(setup)) install(draft, setup, setup.parts);
  }
}

export function removeSkillFrom(draft: Draft, name: string): void {
  const { skills, pendingSkills, tools } = draft.config;
  draft.change({
    skills: skills.filter((setup) => setup.name !== name),
    pendingSkills: pendingSkills.filter((setup) => setup.name !== name),
    tools: new Map([...tools].filter(([, tool]) => tool.skill !== name)),
  });
}
