/** Forms that the platform's docs or its reference SDK show to work, but that upstream's schema refuses. */
import type { Dialect, Shape } from "./model.ts";
import type { Patch } from "./patch.ts";
import {
  anything,
  boolean,
  data,
  either,
  flag,
  integer,
  like,
  listOf,
  matching,
  number,
  object,
  oneOf,
  string,
  variable,
} from "./shapes.ts";

const SDK_ACTIONS = "signalwire-python: core/swaig_actions_generated.py";
const SDK_RESULT = "signalwire-python: core/function_result.py";
const SDK_CONTEXTS = "signalwire-python: core/contexts.py";
const SDK_DATA_MAP = "signalwire-python: core/data_map.py";
const DOCS_ACTIONS = "signalwire/docs: fern/snippets/swml/_actions.mdx";
const DOCS_SECURITY = "signalwire/docs: fern/products/swml/pages/guides/basics/webhook-security.mdx";
const DOCS_VARIABLES = "signalwire/docs: fern/products/swml/pages/reference/variables.mdx";
const DOCS_METHODS = "signalwire/docs: fern/products/swml/pages/reference/methods/calling";

const FUNCTION = "ai.SWAIG.functions";
const PARAMETER = `${FUNCTION}.parameters.properties.*`;
const DATA_MAP = `${FUNCTION}.data_map`;
const CONTEXT = "ai.prompt.contexts.default";

const strings = listOf(string);
const quotedBoolean = oneOf("true", "false");
const milliseconds = either(integer({ minimum: 1 }), variable);
const history = oneOf("keep", "default", "hide");
const reset = { system_prompt: string, user_prompt: string, consolidate: boolean, full_reset: boolean };
const credentials = { web_hook_auth_user: string, web_hook_auth_password: string };

const missingActions: Record<string, Shape> = {
  add_dynamic_hints: like("ai.hints"),
  back_to_back_functions: either(flag, oneOf("forever")),
  clear_dynamic_hints: object({}),
  end_of_speech_timeout: milliseconds,
  extensive_data: flag,
  functions_on_speaker_timeout: flag,
  replace_in_history: either(string, oneOf(true)),
  settings: object(
    {
      temperature: number,
      confidence: number,
      "top-p": number,
      "max-tokens": integer(),
      "frequency-penalty": number,
      "presence-penalty": number,
      "barge-confidence": number,
    },
    anything,
  ),
  speech_event_timeout: milliseconds,
  transfer: either(string, object({ "dest!": string, summarize: flag })),
  user_event: data,
  wait_for_user: either(flag, integer(), oneOf("answer_first")),
};

const actions: Patch[] = [
  ...Object.entries(missingActions).map(([name, shape]): Patch => ({
    at: "action",
    op: "accept",
    shape: object({ [`${name}!`]: shape }),
    reason: `The platform has a ${name} action.`,
    evidence: SDK_ACTIONS,
  })),
  {
    at: "action",
    op: "addKeys",
    where: { key: "SWML" },
    keys: { transfer: quotedBoolean },
    reason: "The reference SDK sends the flag as a string.",
    evidence: SDK_RESULT,
  },
  {
    at: "action.playback_bg",
    op: "accept",
    shape: string,
    reason: "A bare string names the file.",
    evidence: SDK_ACTIONS,
  },
  {
    at: "action.context_switch",
    op: "addKeys",
    keys: { full_reset: flag, system_pom: like("ai.prompt.pom"), user_pom: like("ai.prompt.pom") },
    reason: "A switch can drop the history, and take its prompts as POM.",
    evidence: SDK_ACTIONS,
  },
  {
    at: "action.context_switch",
    op: "substitute",
    required: "system_prompt",
    substitute: "system_pom",
    reason: "A POM takes the place of the prompt text.",
    evidence: SDK_ACTIONS,
  },
  {
    at: "action.context_switch",
    op: "accept",
    shape: string,
    reason: "A bare string is the system prompt.",
    evidence: SDK_ACTIONS,
  },
  {
    at: "action.hold",
    op: "addKeys",
    keys: { step: string, timeout_step: string },
    reason: "A hold can name the step to resume in.",
    evidence: SDK_RESULT,
  },
  {
    at: "action.hold",
    op: "accept",
    shape: either(matching("^\\d+[ms]$"), matching("^\\d+m\\d+s$")),
    reason: "The time can be written as a duration, such as 5m.",
    evidence: SDK_ACTIONS,
  },
  ...["unset_global_data", "unset_meta_data"].map((name): Patch => ({
    at: `action.${name}`,
    op: "accept",
    shape: either(strings, data),
    reason: "It takes several keys, or an object that replaces the data.",
    evidence: `${SDK_ACTIONS}; ${DOCS_ACTIONS}`,
  })),
  {
    at: "action.toggle_functions.active",
    op: "makeOptional",
    reason: "It defaults to true.",
    evidence: DOCS_ACTIONS,
  },
];

const verbs: Patch[] = [
  {
    at: "step",
    op: "accept",
    shape: object({
      "execute_rpc!": object({ "method!": string, call_id: string, node_id: string, params: data }),
    }),
    reason: "The reference SDK sends RELAY commands with this verb.",
    evidence: SDK_RESULT,
  },
  {
    at: "play.url",
    op: "acceptText",
    pattern: "^(?:say:|[$%]\\{)",
    sample: "say:One line\nand another",
    reason: "Speech may span lines, and a variable may supply the start of a URL.",
    evidence: DOCS_VARIABLES,
  },
  {
    at: "play",
    op: "accept",
    shape: like("play.url"),
    reason: "Current examples give play a bare URL.",
    evidence: DOCS_METHODS,
  },
  {
    at: "join_conference",
    op: "accept",
    shape: string,
    reason: "A bare string names the conference.",
    evidence: SDK_RESULT,
  },
  ...["timeout", "max_attempts", "min_postal_code_length"].map((key): Patch => ({
    at: `pay.${key}`,
    op: "accept",
    shape: matching("^\\d+$"),
    reason: "The reference SDK sends the number as a string.",
    evidence: SDK_RESULT,
  })),
  {
    at: "pay.security_code",
    op: "accept",
    shape: quotedBoolean,
    reason: "The reference SDK sends the flag as a string.",
    evidence: SDK_RESULT,
  },
];

const prompts: Patch[] = [
  {
    at: "ai.prompt",
    op: "addKeys",
    where: { key: "pom" },
    keys: { text: string },
    reason: "Both may be given, and the POM wins.",
    evidence: `${DOCS_METHODS}/ai (prompt)`,
  },
  {
    at: "ai.params.attention_timeout",
    op: "accept",
    shape: integer({ minimum: 5000, maximum: 600_000 }),
    reason: "The documented default, 5000, is below the schema's minimum.",
    evidence: `${DOCS_METHODS}/ai (params)`,
  },
  {
    at: "ai.params.hard_stop_time",
    op: "accept",
    shape: variable,
    reason: "The schema offers a variable here, then holds it to the pattern of a duration.",
    evidence: DOCS_VARIABLES,
  },
  {
    at: CONTEXT,
    op: "addKeys",
    keys: {
      prompt: string,
      post_prompt: string,
      valid_contexts: strings,
      valid_steps: strings,
      initial_step: string,
      history,
      ...reset,
    },
    reason: "A context has navigation and entry settings.",
    evidence: SDK_CONTEXTS,
  },
  {
    at: `${CONTEXT}.steps`,
    op: "addKeys",
    keys: {
      skip_to_next_step: boolean,
      history,
      reset: object(reset),
      gather_info: object({
        "questions!": listOf(
          object({
            "key!": string,
            "question!": string,
            type: string,
            confirm: boolean,
            prompt: string,
            functions: strings,
            isolated: boolean,
          }),
        ),
        prompt: string,
        output_key: string,
        completion_action: string,
        isolated: boolean,
      }),
    },
    reason: "A step can reset the conversation, and gather answers one at a time.",
    evidence: SDK_CONTEXTS,
  },
  {
    at: `${CONTEXT}.steps.functions`,
    op: "accept",
    shape: oneOf("none"),
    reason: "The reference SDK sends it for a step without tools.",
    evidence: SDK_CONTEXTS,
  },
];

const tools: Patch[] = [
  {
    at: "ai.SWAIG.defaults",
    op: "addKeys",
    keys: credentials,
    reason: "Webhook credentials can stand apart from the URL.",
    evidence: DOCS_SECURITY,
  },
  {
    at: FUNCTION,
    op: "addKeys",
    keys: credentials,
    reason: "A function can have credentials of its own.",
    evidence: DOCS_SECURITY,
  },
  {
    at: FUNCTION,
    op: "substitute",
    required: "description",
    substitute: "purpose",
    reason: "The deprecated name of the description still works alone.",
    evidence: `${DOCS_METHODS}/ai (functions)`,
  },
  {
    at: "ai.SWAIG.includes",
    op: "addKeys",
    keys: { auth_user: string, auth_password: string },
    reason: "An include can have credentials.",
    evidence: `${DOCS_METHODS}/ai (includes)`,
  },
  ...["integer", "number"].map((type): Patch => ({
    at: PARAMETER,
    op: "addKeys",
    where: { key: "type", is: type },
    keys: { minimum: number, maximum: number },
    reason: "Parameters are JSON Schema, and the SDK's guide gives them ranges.",
    evidence: "signalwire-python: docs/cli_guide.md",
  })),
  {
    at: PARAMETER,
    op: "addKeys",
    where: { key: "type", is: "string" },
    keys: { minLength: integer({ minimum: 0 }), maxLength: integer({ minimum: 0 }) },
    reason: "Parameters are JSON Schema, and the SDK's guide gives them lengths.",
    evidence: "signalwire-python: docs/cli_guide.md",
  },
  {
    at: PARAMETER,
    op: "accept",
    shape: object({ "enum!": listOf(either(string, number, boolean)), description: string }),
    reason: "A list of values needs no type.",
    evidence: "signalwire-python: docs/cli_guide.md",
  },
  {
    at: `${DATA_MAP}.expressions`,
    op: "addKeys",
    keys: { "nomatch-output": like(`${DATA_MAP}.output`), expr: string },
    reason: "An expression can answer a miss, and can test arithmetic.",
    evidence: SDK_DATA_MAP,
  },
  {
    at: `${DATA_MAP}.expressions`,
    op: "substitute",
    required: "string",
    substitute: "expr",
    reason: "Arithmetic takes the place of the string.",
    evidence: SDK_DATA_MAP,
  },
  {
    at: `${DATA_MAP}.webhooks`,
    op: "addKeys",
    keys: { form_param: string },
    reason: "The body can be sent as one form field.",
    evidence: SDK_DATA_MAP,
  },
  {
    at: `${DATA_MAP}.webhooks`,
    op: "addKeys",
    keys: { required_args: like(`${DATA_MAP}.webhooks.require_args`) },
    reason: "The docs spell require_args this way.",
    evidence: `${DOCS_METHODS}/ai (data_map)`,
  },
];

export const overlays: Record<Dialect, Patch[]> = {
  calling: [...actions, ...verbs, ...prompts, ...tools],
  messaging: [],
};
