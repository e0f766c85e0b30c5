import { argument } from "../flow.ts";
import type { Step } from "../outline.ts";
import type { Rule, RuleContext } from "../rule.ts";

function follow(sequence: Step[], isAnswered: boolean, report: RuleContext["report"]): void {
  for (const step of sequence) {
    // A jump could pass over an `answer` that follows.
    if (!isAnswered && mayJump(step)) return;
    if (step.verb === "answer") isAnswered = true;
    for (const branch of step.branches) follow(branch, isAnswered, report);
    const reason = isAnswered && step.verb === "hangup" ? argument(step, "reason") : undefined;
    if (reason?.value !== "busy" && reason?.value !== "decline") continue;
    const message = `The call is already answered, so the caller never gets "${reason.value}". To reject it, hang up before "answer".`;
    report(reason, message);
  }
}

function mayJump({ verb, branches }: Step): boolean {
  return verb === "goto" || branches.some((branch) => branch.some(mayJump));
}

export const hangupAfterAnswer: Rule = {
  id: "script/hangup-after-answer",
  severity: "warning",
  check({ sections }, { report }) {
    for (const { body } of sections) follow(body, false, report);
  },
};
