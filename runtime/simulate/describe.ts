import { isObject, own } from "../support/objects.ts";
import { withoutCredentials } from "./network.ts";
import { fieldsOf, listOf, textOf, type Verb } from "./verb.ts";

type Describe = (fields: Record<string, unknown>, config: unknown) => string;

const sounds = (value: unknown): string =>
  listOf(value)
    .map(textOf)
    .map((sound) =>
      sound.startsWith("say:") ? `"${sound.slice("say:".length).trim()}"` : withoutCredentials(sound),
    )
    .join(", ");

const assignments = (fields: Record<string, unknown>): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
    .join(", ");

export function isInlineScript(dest: string): boolean {
  return dest.trimStart().startsWith("{");
}

const destination: Describe = ({ dest, params }) => {
  const name = isInlineScript(textOf(dest)) ? "an inline script" : withoutCredentials(textOf(dest));
  const given = assignments(fieldsOf(params));
  return given ? `${name} (${given})` : name;
};

const devices = (list: unknown, separator: string): string =>
  listOf(list)
    .map((device) => (Array.isArray(device) ? devices(device, " and ") : textOf(fieldsOf(device).to)))
    .join(separator);

const DESCRIPTIONS: Record<string, Describe> = {
  connect: ({ to, parallel, serial, serial_parallel }) =>
    textOf(to) || devices(parallel, " and ") || devices(serial ?? serial_parallel, ", then "),
  execute: destination,
  play: ({ url, urls }, config) => sounds(urls ?? url ?? config),
  prompt: ({ play }) => sounds(play),
  reply: ({ body, media }, config) =>
    [textOf(isObject(config) ? body : config).replace(/^.+$/s, '"$&"'), sounds(media)].join(" ").trim(),
  request: ({ method = "POST", url }) => `${textOf(method)} ${withoutCredentials(textOf(url))}`,
  return: (_fields, config) =>
    config === null || textOf(config) === "{}" ? "" : (JSON.stringify(config) ?? ""),
  send_sms: ({ to_number, body }) => `to ${textOf(to_number)}${body ? `: "${textOf(body)}"` : ""}`,
  set: assignments,
  sleep: ({ duration }, config) => `${textOf(duration ?? config)} ms`.replace("-1 ms", "forever"),
  transfer: destination,
} satisfies Partial<Record<Verb, Describe>>;

/** Fields that say what a step is about, whichever verb has them. */
const TELLING = /^(?:(?:queue_)?name|(?:to_)?uri|url|digits|document|reason|charge_amount|action)$/;

/** A step's gist in a few words, for transcripts and pictures. Credentials are left out. */
export function describeStep(verb: string, config: unknown): string {
  const describe = own(DESCRIPTIONS, verb);
  if (describe) return describe(fieldsOf(config), config);
  if (!isObject(config)) return listOf(config).map(textOf).join(", ");
  const [, value] = Object.entries(config).find(([key]) => TELLING.test(key)) ?? [];
  return isObject(value) ? Object.keys(value).join(", ") : withoutCredentials(textOf(value));
}
