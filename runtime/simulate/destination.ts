import { adviceFor } from "../validate/advice.ts";
import type { Call, Frame } from "./call.ts";
import { isInlineScript } from "./describe.ts";
import { exchange, isUrl, withoutCredentials } from "./network.ts";
import { Fault } from "./result.ts";
import { Script, type Destination } from "./script.ts";
import { textOf } from "./verb.ts";

/** The start of a script that is met during a run. */
export function openScript(call: Call, document: unknown, name: string): Destination {
  call.spend(textOf(document).length);
  return new Script(document, { dialect: call.dialect, name }).entry();
}

async function fetchScript(
  call: Call,
  url: string,
  args: Record<string, unknown>,
): Promise<Destination | undefined> {
  const isCall = call.dialect === "calling";
  const name = withoutCredentials(url);
  if (!URL.canParse(url)) {
    throw new Fault(
      isCall ? "relay_script_parse_error" : "url_failed_to_parse",
      `"${name}" is not a valid URL.`,
    );
  }
  const { subject, vars, scenario } = call;
  const subjectAndEnvs = isCall ? { call: subject, envs: scenario.envs ?? {} } : { message: subject };
  const body = JSON.stringify({ ...subjectAndEnvs, vars, params: args.params });
  call.spend(body.length);
  const reply = await exchange(call.network, { url, method: textOf(args.method ?? "POST"), body });
  if ("ok" in reply && reply.ok) return openScript(call, reply.text, name);
  if ("failure" in reply && reply.failure === "unanswered") {
    return void call.warn(`The script at ${name} was not run: ${reply.cause}.`);
  }
  const cause = "cause" in reply ? reply.cause : `the server answered ${reply.status}`;
  const code = isCall ? "relay_script_method_execute_failed" : "swml_transfer_fetch_failed";
  throw new Fault(code, `The script at ${name} could not be fetched: ${cause}.`);
}

/** Where `execute` or `transfer` leads. Undefined for a remote script that nobody supplies. */
export async function resolveDestination(
  call: Call,
  { script }: Frame,
  verb: "execute" | "transfer",
  args: Record<string, unknown>,
): Promise<Destination | undefined> {
  const dest = textOf(args.dest);
  const isCall = call.dialect === "calling";
  if (!isCall && verb === "transfer" && !isUrl(dest)) {
    throw new Fault("swml_transfer_failed", `A message can only transfer to a URL, not to "${dest}".`);
  }
  if (isUrl(dest) && (isCall || verb === "transfer")) return fetchScript(call, dest, args);
  if (isCall && isInlineScript(dest)) return openScript(call, dest, "an inline script");
  const { sections } = script.flow;
  const section = sections.get(dest);
  if (section) return { script, section };
  throw new Fault(
    isCall ? "relay_script_section_parameter_undefined" : "swml_section_not_found",
    `There is no section "${withoutCredentials(dest)}". ${adviceFor(dest, sections.keys(), "sections").sentence}`,
  );
}
