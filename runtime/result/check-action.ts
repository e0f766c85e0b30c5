import { isSwaigAction } from "../../generated/calling/guards.ts";
import type { SwaigAction } from "../../generated/calling/types.ts";
import { isObject, own } from "../support/objects.ts";
import type { Diagnostic } from "../validate/finding.ts";
import { validate } from "../validate/validate.ts";

const OWN_HANDLER = "Do this work in the tool's handler, or call your API from a DataMap webhook";

/** Actions that other SDKs' references show, and that the platform does not have. */
const ALTERNATIVES: Record<string, string> = {
  send_sms: "Use sendSms({ to_number, from_number, body })",
  wait: "Use hold(seconds), or executeSwml() with a sleep step",
  start_playback: "Use playBackgroundFile(file)",
  stop_playback: "Use stopBackgroundFile()",
  set_volume: "Use executeSwml() with a play step that has a volume",
  restart_service: OWN_HANDLER,
  restart_system: OWN_HANDLER,
  check_status: OWN_HANDLER,
};

/** The smallest document around a SWAIG function, since the validator reads only whole documents. */
export function documentAround(tool: object): unknown {
  return { sections: { main: [{ ai: { prompt: { text: "-" }, SWAIG: { functions: [tool] } } }] } };
}

/** Diagnostics as one message. Each is placed by the part of its pointer that follows `base`. */
export function listProblems(
  diagnostics: readonly Pick<Diagnostic, "message" | "pointer">[],
  base: RegExp,
): string {
  return diagnostics
    .map(({ message, pointer }) => {
      const where = pointer.replace(base, "");
      return where ? `${message} (at ${where})` : message;
    })
    .join("\n");
}

function errorsIn(action: unknown): Diagnostic[] {
  const tool = { function: "tool", description: "-", data_map: { output: { action: [action] } } };
  const { diagnostics } = validate(documentAround(tool), { dialect: "calling" });
  return diagnostics.filter(({ severity }) => severity === "error");
}

export function invalidAction(action: unknown): Error {
  const [name = ""] = isObject(action) ? Object.keys(action) : [];
  const alternative = own(ALTERNATIVES, name);
  if (alternative) return new TypeError(`The platform has no action "${name}". ${alternative}.`);
  const problems = listProblems(errorsIn(action), /^.*?\/action\/0\/?/);
  return new TypeError(`Invalid action: ${problems || "it is not in the form that the schema describes."}`);
}

/** An action that a user wrote out. Any SWML in it must pass the lint rules too. */
export function checkedAction(action: unknown): SwaigAction {
  if (isSwaigAction(action) && (!action.SWML || validate(action.SWML, { dialect: "calling" }).valid))
    return action;
  throw invalidAction(action);
}
