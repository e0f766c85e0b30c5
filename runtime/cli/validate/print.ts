import { codeOf } from "../../support/errors.ts";
import type { Paint } from "../../validate/report/text.ts";

// Opening `process.stdout` on a pipe loads Node's networking, which takes longer than validating a file.
const fs = process.getBuiltinModule("node:fs");

export type Channel = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 };

function mayBeTerminal(channel: Channel): boolean {
  return fs.fstatSync(DESCRIPTORS[channel]).isCharacterDevice();
}

/** Writes all of `text`. A reader such as `head` may close the pipe early, which is no error. */
export async function print(channel: Channel, text: string): Promise<void> {
  let rest = Buffer.from(text);
  try {
    // Only the stream speaks a Windows console's encoding.
    const isDirect = process.platform !== "win32";
    while (isDirect && rest.length > 0) rest = rest.subarray(fs.writeSync(DESCRIPTORS[channel], rest));
  } catch (error) {
    if (codeOf(error) === "EPIPE") return;
    if (codeOf(error) !== "EAGAIN") throw error;
  }
  if (rest.length > 0) await new Promise((done) => process[channel].on("error", done).write(rest, done));
}

/** Colours text where Node would: on a terminal, subject to `NO_COLOR` and `FORCE_COLOR`. */
export function painter(channel: Channel): Paint {
  if (process.env.FORCE_COLOR === undefined && !mayBeTerminal(channel)) return (_style, text) => text;
  return (style, text) =>
    process.getBuiltinModule("node:util").styleText(style, text, { stream: process[channel] });
}
