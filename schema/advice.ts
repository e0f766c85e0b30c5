/** What to do instead, for mistakes that people often make and that no spelling check can explain. */
import type { Dialect } from "./model.ts";

export interface Advice {
  text: string;
  /** The key that does the job. */
  use?: string;
}

const SPEAK: Advice = { use: "play", text: 'To speak, use "play" with a "say:" URL, such as "say:Hello".' };
const BRANCH: Advice = { use: "cond", text: 'To branch, use "cond" or "switch".' };
const OUTCOME: Advice = {
  text: 'To act on the outcome, follow the step with a "switch" on the variable that it sets, such as "connect_result".',
};

/** By the path of the unknown key. `step` and `action` hold the verbs and the actions. */
export const keyAdvice: Record<Dialect, Record<string, Advice>> = {
  calling: {
    "step.say": SPEAK,
    "step.speak": SPEAK,
    "step.if": BRANCH,
    "step.condition": BRANCH,
    "step.on_success": OUTCOME,
    "step.on_failure": OUTCOME,
    "step.dial": { use: "connect", text: 'To dial, use "connect".' },
    "step.gather": { use: "prompt", text: 'To collect digits or speech, use "prompt".' },
    "step.wait": { use: "sleep", text: 'To pause, use "sleep", in milliseconds.' },
    "prompt.say": SPEAK,
    "play.text": { use: "url", text: 'To speak, give "url" a value such as "say:Hello".' },
    "connect.caller_id": { use: "from", text: 'The caller ID is "from".' },
    "transfer.to": {
      use: "dest",
      text: 'It takes a section or URL as "dest"; to dial a number, use "connect".',
    },
    "send_sms.to": { use: "to_number", text: 'Use "to_number".' },
    "send_sms.from": { use: "from_number", text: 'Use "from_number".' },
    "ai.SWAIG.functions.name": { use: "function", text: 'A function\'s name is "function".' },
    "ai.SWAIG.functions.data_map.webhooks.body": { use: "params", text: 'The request\'s body is "params".' },
    "action.play": { use: "playback_bg", text: 'Use "playback_bg", or a "SWML" action with a "play" step.' },
  },
  messaging: {
    "step.say": { use: "reply", text: 'To answer a message, use "reply".' },
  },
};

/** By the path of a field whose string does not match its pattern. */
export const patternAdvice: Record<string, string> = {
  "play.url": 'Give an http(s) URL, or start with "say:", "silence:" or "ring:".',
  "ai.params.hard_stop_time": 'Give a duration such as "30m" or "1h15m".',
  "ai.prompt.contexts.default.steps.name": 'The name "next" is reserved for the step that follows.',
};

/** By the path of a deprecated field. `use` is given only where the value can move there unchanged. */
export const deprecationAdvice: Record<string, Advice> = {
  "ai.SWAIG.functions.purpose": { use: "description", text: 'Use "description".' },
  "ai.SWAIG.functions.argument": { use: "parameters", text: 'Use "parameters".' },
  "ai.languages.fillers": { text: 'Use "function_fillers" and "speech_fillers".' },
  "ai.languages.engine": { text: 'Name the engine in "voice", as engine.voice.' },
  "ai.multilingual.languages.engine": { text: 'Name the engine in "voice", as engine.voice.' },
  "ai.params.eleven_labs_stability": { text: 'Use "stability" in a language\'s "params".' },
  "ai.params.eleven_labs_similarity": { text: 'Use "similarity" in a language\'s "params".' },
};

export const TRANSFER_FLAG =
  'The "transfer" flag belongs beside "SWML", in the same action: {"transfer": true, "SWML": {…}}.';
