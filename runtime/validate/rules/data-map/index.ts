import type { Rule } from "../../rule.ts";
import { emptyTemplate } from "./empty-template.ts";
import { foreachKey } from "./foreach-key.ts";
import { headerTemplate } from "./header-template.ts";
import { invalidPattern } from "./invalid-pattern.ts";
import { structuredArgument } from "./structured-argument.ts";
import { unreachableExpression } from "./unreachable-expression.ts";
import { unreachableWebhook } from "./unreachable-webhook.ts";
import { webhookMethod } from "./webhook-method.ts";

export const DATA_MAP_RULES: readonly Rule[] = [
  emptyTemplate,
  structuredArgument,
  headerTemplate,
  foreachKey,
  unreachableWebhook,
  unreachableExpression,
  webhookMethod,
  invalidPattern,
];
