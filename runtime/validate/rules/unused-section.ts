import { adviceFor, brief } from "../advice.ts";
import { actionValues } from "../contexts.ts";
import { destinationOf, findSection } from "../flow.ts";
import type { Outline, Script, Section } from "../outline.ts";
import { field, hasTemplate, isText, type Place } from "../place.ts";
import type { Rule } from "../rule.ts";

/** What each section refers to, by its steps and by its agents' `transfer` actions. */
function destinations({ sections, agents }: Outline): Map<Section, Place[]> {
  const found = new Map(
    sections.map((section) => [
      section,
      section.steps.map(destinationOf).filter((dest) => dest !== undefined),
    ]),
  );
  for (const agent of agents) {
    for (const transfer of actionValues(agent, "transfer")) {
      found.get(agent.step.section)?.push(isText(transfer) ? transfer : field(transfer, "dest"));
    }
  }
  return found;
}

function sectionMeant(script: Script, name: string): Section | undefined {
  const exact = findSection(script, name);
  if (exact || name.includes(":")) return exact;
  return script.sections.get(adviceFor(name, script.sections.keys(), "sections").suggestion ?? name);
}

export const unusedSection: Rule = {
  id: "script/unused-section",
  severity: "warning",
  check(outline, { report, isFaulty }) {
    const { scripts, sections } = outline;
    if (sections.length <= scripts.length) return;
    const reached = new Set(
      scripts.map((script) => script.sections.get("main")).filter((main) => main !== undefined),
    );
    if (reached.size < scripts.length) return;
    const edges = destinations(outline);
    for (const section of reached) {
      for (const dest of edges.get(section)?.filter(isText) ?? []) {
        // A computed destination could be any section.
        if (hasTemplate(dest.value) && !/^https?:/.test(dest.value)) return;
        const target = sectionMeant(section.script, dest.value);
        if (target) reached.add(target);
      }
    }
    if (reached.size === sections.length) return;
    // So could one in a part that the schema refuses.
    if (sections.some(({ place }) => isFaulty(place, "anywhere"))) return;
    for (const { name, place } of sections.filter((section) => !reached.has(section))) {
      const message = `Section "${brief(name)}" never runs: no "execute" or "transfer" leads to it from "main".`;
      report(place, message, { atKey: true });
    }
  },
};
