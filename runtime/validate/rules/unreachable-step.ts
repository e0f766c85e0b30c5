import { jumpTarget, labelOf } from "../flow.ts";
import type { Step } from "../outline.ts";
import { field, items } from "../place.ts";
import type { Rule } from "../rule.ts";

/** Whether a jump could land on this step or inside it. */
function holdsLabel(step: Step): boolean {
  return labelOf(step) !== undefined || step.branches.some((branch) => branch.some(holdsLabel));
}

function takesSomeBranch({ verb, config }: Step): boolean {
  if (verb === "switch") return Array.isArray(field(config, "default").value);
  return verb === "cond" && items(config).some((clause) => Array.isArray(field(clause, "else").value));
}

function neverContinues(step: Step): boolean {
  if (step.verb === "hangup" || step.verb === "transfer" || step.verb === "return") return true;
  if (step.branches.length === 0 || !takesSomeBranch(step)) return false;
  return step.branches.every((branch) => branch.some(neverContinues) && !branch.some(holdsLabel));
}

/** A jump backwards runs out after `max` passes, and the script then carries on. */
function alwaysJumpsAhead(step: Step, index: number, labels: () => Map<unknown, number>): boolean {
  const target = jumpTarget(step);
  if (!target || Array.isArray(step.config.value) || field(step.config, "when").value !== undefined)
    return false;
  return field(step.config, "max").value === undefined && (labels().get(target.value) ?? -1) > index;
}

export const unreachableStep: Rule = {
  id: "script/unreachable-step",
  severity: "warning",
  check({ sequences }, { report, isFaulty }) {
    for (const sequence of sequences) {
      let positions: Map<unknown, number> | undefined;
      const labels = (): Map<unknown, number> =>
        (positions ??= new Map(sequence.map((step, index) => [labelOf(step)?.value, index])));
      let isCutOff = false;
      for (let index = 0; index + 1 < sequence.length; index++) {
        const step = sequence[index]!;
        const next = sequence[index + 1]!;
        if (isCutOff && !holdsLabel(step)) continue;
        isCutOff = neverContinues(step) || alwaysJumpsAhead(step, index, labels);
        if (
          !isCutOff ||
          holdsLabel(next) ||
          [step.place, step.config, next.place].some((place) => isFaulty(place))
        )
          continue;
        const cause = step.branches.length > 0 ? `no branch of the "${step.verb}"` : `the "${step.verb}"`;
        const verb = step.branches.length > 0 ? "carries on" : "does not carry on";
        report(next.place, `This step never runs: ${cause} before it ${verb}. Move or remove it.`);
      }
    }
  },
};
