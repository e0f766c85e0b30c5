import { hasPrefix } from "../../../datamap/template/reference.ts";
import { callPathOf, whyBlank } from "../../../datamap/template/stages.ts";
import { isObject, own } from "../../../support/objects.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf } from "./parts.ts";

function printsQuotes({ type, items }: Record<string, unknown>): boolean {
  if (type !== "array") return type === "object";
  return isObject(items) && (items.type === "string" || items.type === "object");
}

export const structuredArgument: Rule = {
  id: "template/structured-argument",
  severity: "warning",
  check(outline, { report }) {
    for (const { sites, parameters = {} } of dataMapsOf(outline)) {
      for (const { place, reference, into, stage } of sites) {
        const path = into === "json" && !reference.nested ? callPathOf(reference.path) : undefined;
        const schema = path?.startsWith("args.") && own(parameters, path.slice("args.".length));
        if (!isObject(schema) || !printsQuotes(schema) || hasPrefix(reference, "enc")) continue;
        if (whyBlank(reference.path, { stage })) continue;
        const advice = stage === "webhook request" ? ", or send it whole with input_args_as_params" : "";
        report(
          place,
          `${reference.text} is a whole ${String(schema.type)}, whose quotes break the JSON around it. Name one part of it${advice}.`,
          { excerpt: reference.text },
        );
      }
    }
  },
};
