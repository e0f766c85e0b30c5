/** The command's output, kept apart from whatever the user's code prints. */
const MAX_HELD_CHARACTERS = 1_000_000;

const stdout = process.stdout.write.bind(process.stdout);
const stderr = process.stderr.write.bind(process.stderr);
let held: string | undefined = "";

export function print(text: string): void {
  stdout(`${text}\n`);
}

export function printJson(value: unknown, compact = false): void {
  print(JSON.stringify(value, undefined, compact ? undefined : 2));
}

export function warn(text: string): void {
  stderr(`${text}\n`);
}

/** The agent's logs are held until the command knows whether to show them. */
function log(text: string): void {
  if (held === undefined) stderr(text);
  else if (held.length < MAX_HELD_CHARACTERS) held += text;
}

/** Shows the logs so far, each line through `rewrite`, and later ones as they come. */
export function showLogs(rewrite?: (line: string) => string): void {
  if (held) stderr(rewrite ? held.replace(/.+/g, rewrite) : held);
  held = undefined;
}

/** From now on, anything written to the process's streams is a log, and never reaches stdout. */
export function captureLogs(): void {
  process.stdout.write = process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    log(Buffer.from(chunk).toString());
    const done = rest.at(-1);
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  // `head` may close the pipe early.
  process.stdout.on("error", () => {});
}

/** Gives stderr back, for the command's own error. */
export function releaseLogs(): void {
  process.stderr.write = stderr;
}

/** Resolves when everything written so far has left the process. */
export async function flushed(): Promise<void> {
  await Promise.all([stdout, stderr].map((write) => new Promise((done) => write("", done))));
}
