import { adviceFor, brief } from "../advice.ts";
import { jumpTarget, labelOf } from "../flow.ts";
import type { Script } from "../outline.ts";
import { isLiteral } from "../place.ts";
import type { Rule } from "../rule.ts";

function sectionsByLabel({ sections }: Script): Map<unknown, string> {
  const steps = [...sections.values()].flatMap((section) => section.steps);
  return new Map(steps.map((step) => [labelOf(step)?.value, step.section.name]));
}

export const missingLabel: Rule = {
  id: "script/missing-label",
  severity: "error",
  check({ scripts }, { report, isFaulty }) {
    for (const script of scripts) {
      let homes: Map<unknown, string> | undefined;
      for (const { steps } of script.sections.values()) {
        if (!steps.some(jumpTarget)) continue;
        const labels = steps.map(labelOf).filter((label) => label !== undefined);
        if (!labels.every(isLiteral)) continue;
        const names = new Set(labels.map(({ value }) => value));
        const missing = steps
          .map(jumpTarget)
          .filter((target) => target !== undefined)
          .filter(({ value }) => !names.has(value));
        if (missing.length === 0) continue;
        // A step that the schema refuses may be the label, misspelt.
        const refused = new Set(
          steps.filter(({ place }) => isFaulty(place)).map(({ config }) => config.value),
        );
        for (const target of missing.filter(({ value }) => !refused.has(value))) {
          const home = (homes ??= sectionsByLabel(script)).get(target.value);
          const name = brief(target.value);
          if (home !== undefined) {
            const message = `Label "${name}" is in section "${brief(home)}", and "goto" cannot leave its own section. Use "transfer" or "execute" to reach another.`;
            report(target, message);
            continue;
          }
          const { sentence, suggestion } = script.sections.has(target.value)
            ? { sentence: 'To reach the section of that name, use "transfer" or "execute".' }
            : adviceFor(target.value, names, "labels in it");
          report(target, `This section has no label "${name}". ${sentence}`, { suggestion });
        }
      }
    }
  },
};
