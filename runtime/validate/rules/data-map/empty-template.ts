import { describeBlank, parameterNames, whyBlank } from "../../../datamap/template/stages.ts";
import type { Rule } from "../../rule.ts";
import { dataMapsOf } from "./parts.ts";

export const emptyTemplate: Rule = {
  id: "template/expands-to-nothing",
  severity: "warning",
  check(outline, { report }) {
    for (const { sites, parameters: schemas } of dataMapsOf(outline)) {
      const parameters = sites.length > 0 ? parameterNames(schemas) : undefined;
      for (const { place, reference, stage } of sites) {
        const blank = whyBlank(reference.path, { stage, parameters });
        if (!blank) continue;
        const { message, suggestion } = describeBlank(reference.text, reference, blank);
        report(place, message, { suggestion, excerpt: reference.text });
      }
    }
  },
};
