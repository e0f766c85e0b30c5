import { printable } from "../validate/report/text.ts";
import type { CallEnding, ScriptError, TranscriptLine } from "./result.ts";

const LONGEST_LINE = 2000;

const ENDINGS: Record<CallEnding["reason"], string> = {
  completed: "no steps are left",
  hangup: "the script hung up",
  caller_hangup: "the caller hung up",
  transferred: "transferred to a script that was not run",
  max_duration: "the call reached its maximum duration",
  max_steps: "a message may run no more steps",
  error: "script error",
};

function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function formatLine({ seconds, topic, text }: TranscriptLine): string {
  const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
  return printable(`${clock(seconds).padStart(5)}  ${topic.padEnd(10)} ${shown}`).trimEnd();
}

export function formatEnding({ reason, seconds }: CallEnding): string {
  return formatLine({ seconds, topic: "ended", text: ENDINGS[reason] });
}

export function formatError(
  { document, line, column, pointer, message, code }: ScriptError,
  file: string,
): string {
  const position = line === undefined ? pointer && ` at ${pointer}` : `:${line}:${column}`;
  return printable(`${document ?? file}${position}: ${message} (${code})`);
}
