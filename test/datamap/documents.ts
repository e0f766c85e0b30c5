import { documentAround } from "../../runtime/result/check-action.ts";
import { validate } from "../../runtime/validate/validate.ts";

export function diagnosticsOfTool(tool) {
  return validate(documentAround(tool)).diagnostics;
}
