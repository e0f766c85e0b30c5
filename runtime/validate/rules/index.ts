import type { Rule } from "../rule.ts";
import { assignmentInCondition } from "./assignment-in-condition.ts";
import { badCondition } from "./bad-condition.ts";
import { badExpression } from "./bad-expression.ts";
import { bareLength } from "./bare-length.ts";
import { contextSize } from "./context-size.ts";
import { DATA_MAP_RULES } from "./data-map/index.ts";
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

export const RULES: readonly Rule[] = [
  // Control flow
  emptySection,
  missingSection,
  unusedSection,
  missingLabel,
  duplicateLabel,
  unreachableStep,
  duplicateElse,
  hangupAfterAnswer,
  wrappedCondition,
  wrappedVariable,
  badCondition,
  assignmentInCondition,

  // Agents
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

  // DataMap
  ...DATA_MAP_RULES,

  // Templates
  doubleBraces,
  unclosed,
  badExpression,
  bareLength,
  messagingTemplate,
];
