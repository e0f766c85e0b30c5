import type { Call } from "./call.ts";
import { withoutCredentials } from "./network.ts";
import { Stop } from "./result.ts";
import type { Input } from "./scenario.ts";
import { listOf, numberOr, textOf } from "./verb.ts";

const SECONDS_PER_WORD = 0.4;
/** Audio files are never fetched, so their length is unknown. */
const SECONDS_PER_SOUND = 5;
const SPEECH_FIELDS = ["speech_timeout", "speech_end_timeout", "speech_language", "speech_hints"];
const DIGIT_FIELDS = ["max_digits", "terminators", "digit_timeout", "initial_timeout"];

function secondsToSay(text: string): number {
  return text.split(/\s+/).length * SECONDS_PER_WORD;
}

export function speak(call: Call, topic: string, text: string): void {
  call.heard.push(text);
  call.note(topic, `"${text}"`);
  call.wait(secondsToSay(text));
}

export function playSounds(call: Call, topic: string, sounds: unknown): void {
  for (const sound of listOf(sounds).map(textOf)) {
    if (sound.startsWith("say:")) {
      speak(call, topic, sound.slice("say:".length).trim());
      continue;
    }
    if (!sound.startsWith("silence:")) call.heard.push(withoutCredentials(sound));
    call.note(topic, withoutCredentials(sound));
    call.wait(numberOr(/^(?:silence|ring):\s*([\d.]+)/.exec(sound)?.[1], SECONDS_PER_SOUND));
  }
}

function spelledOut(input: Input): Exclude<Input, string> {
  if (typeof input !== "string") return input;
  return /^[\d*#]*$/.test(input.trim()) ? { digits: input.trim() } : { speech: input };
}

function collectDigits(call: Call, pressed: string, args: Record<string, unknown>): Record<string, unknown> {
  call.note("caller", `presses ${pressed}`);
  const terminators = textOf(args.terminators);
  const wanted = numberOr(args.max_digits, 1);
  const end = [...pressed.slice(0, wanted)].findIndex((key) => terminators.includes(key));
  const value = pressed.slice(0, end < 0 ? wanted : end);
  const ignored = pressed.slice(value.length);
  if (ignored.length > 1 || !terminators.includes(ignored)) {
    call.warn(`The prompt stopped listening before the end of "${pressed}": max_digits is ${wanted}.`);
  }
  if (end < 0 && value.length < wanted) call.wait(numberOr(args.digit_timeout, 5));
  const terminator = end >= 0 && { prompt_digit_terminator: pressed[end] };
  return { prompt_result: value ? "match_digits" : "no_match", prompt_value: value, ...terminator };
}

function collect(call: Call, given: Input, args: Record<string, unknown>): Record<string, unknown> {
  const input = spelledOut(given);
  const takesSpeech = SPEECH_FIELDS.some((name) => args[name] !== undefined);
  const takesDigits = !takesSpeech || DIGIT_FIELDS.some((name) => args[name] !== undefined);
  if ("hangup" in input) throw new Stop("caller_hangup");
  const [text, isSpeech] = "speech" in input ? [input.speech, true] : [input.digits, false];
  if (text && !isSpeech && takesDigits) return collectDigits(call, text, args);

  // A bare "42" given to a prompt that only listens is spoken.
  if (text && takesSpeech && (isSpeech || typeof given === "string")) {
    call.note("caller", `says "${text}"`);
    call.wait(secondsToSay(text));
    const confidence = ("speech" in input ? input.confidence : undefined) ?? 1;
    return { prompt_result: "match_speech", prompt_value: text, prompt_speech_confidence: confidence };
  }
  if (text) call.warn(`The prompt takes only ${takesSpeech ? "speech" : "digits"}, so it missed "${text}".`);
  else call.note("caller", "is silent");
  call.wait(numberOr(args.initial_timeout, 5));
  return { prompt_result: "no_input", prompt_value: "" };
}

export async function prompt(call: Call, args: Record<string, unknown>): Promise<void> {
  playSounds(call, "prompt", args.play);
  const input = call.inputs.shift() ?? (await call.options.ask?.()) ?? "";
  delete call.vars.prompt_digit_terminator;
  delete call.vars.prompt_speech_confidence;
  Object.assign(call.vars, collect(call, input, args));
}
