import type { Outline } from "../outline.ts";
import type { Rule } from "../rule.ts";
import { assignmentInCondition } from "./assignment-in-condition.ts";
import { badCondition } from "./bad-condition.ts";
import { badExpression } from "./bad-expression.ts";
import { bareLength } from "./bare-length.ts";
import { contextSize } from "./context-size.ts";
import { DATA_MAP_RULES } from "./data-map/index.ts";
import { defaultInCase } from "./default-in-case.ts";
import { doubleBraces } from "./double-braces.ts";
import { duplicateElse } from "./duplicate-else.ts";
import { duplicateFunction } from "./duplicate-function.ts";
import { duplicateLabel } from "./duplicate-label.ts";
import { duplicateStep } from "./duplicate-step.ts";
import { emptySection } from "./empty-section.ts";
import { endWithSteps } from "./end-with-steps.ts";
import { gatherQuestions } from "./gather-questions.ts";
import { hangupAfterAnswer } from "./hangup-after-answer.ts";
import { messagingTemplate } from "./messaging.ts";
import { misplacedTransfer } from "./misplaced-transfer.ts";
import { missingContext } from "./missing-context.ts";
import { missingFunction } from "./missing-function.ts";
import { missingLabel } from "./missing-label.ts";
import { missingSection } from "./missing-section.ts";
import { missingStep } from "./missing-step.ts";
import { noNextStep } from "./no-next-step.ts";
import { reservedFunction } from "./reserved-function.ts";
import { textAndPom } from "./text-and-pom.ts";
import { transferKeepsAi } from "./transfer-keeps-ai.ts";
import { unclosed } from "./unclosed.ts";
import { unreachableStep } from "./unreachable-step.ts";
import { unusedSection } from "./unused-section.ts";
import { wrappedCondition } from "./wrapped-condition.ts";
import { wrappedVariable } from "./wrapped-variable.ts";

const FLOW_RULES = [
  emptySection,
  missingSection,
  unusedSection,
  missingLabel,
  duplicateLabel,
  unreachableStep,
  duplicateElse,
  defaultInCase,
  hangupAfterAnswer,
  wrappedCondition,
  wrappedVariable,
  badCondition,
  assignmentInCondition,
];

const AGENT_RULES = [
  textAndPom,
  duplicateFunction,
  reservedFunction,
  missingFunction,
  missingStep,
  missingContext,
  duplicateStep,
  contextSize,
  noNextStep,
  endWithSteps,
  gatherQuestions,
  misplacedTransfer,
  transferKeepsAi,
  ...DATA_MAP_RULES,
];

const TEMPLATE_RULES = [doubleBraces, unclosed, badExpression, bareLength, messagingTemplate];

export const RULES: readonly Rule[] = [...FLOW_RULES, ...AGENT_RULES, ...TEMPLATE_RULES];
const WITHOUT_AGENTS = [...FLOW_RULES, ...TEMPLATE_RULES];

/** Leaves out the rules that have nothing to look at, as calling them is most of a small document's cost. */
export function rulesFor({ agents, texts }: Outline): readonly Rule[] {
  if (agents.length > 0) return RULES;
  return texts.length > 0 ? WITHOUT_AGENTS : FLOW_RULES;
}
