export type LogLevel = "debug" | "info" | "warn" | "error";

export interface LogEntry {
  level: LogLevel;
  event: string;
  [field: string]: unknown;
}

export interface LogOptions {
  /** The least level that is logged. Default: `SIGNALWIRE_LOG_LEVEL`, else `info`. */
  logLevel?: LogLevel | "off";
  /** Receives the entries in place of stderr, where each is one line of JSON. */
  logger?: (entry: LogEntry) => void;
}

export type Log = (level: LogLevel, event: string, fields?: Record<string, unknown>) => void;

const RANKS: Record<string, number> = { debug: 0, info: 1, warn: 2, warning: 2, error: 3, off: 4 };

const SECRET_FIELD = /password|secret|authorization|api_?key|(?<!meta_data_)token$/i;
const SECRET_IN_URL =
  /(?<=:\/\/)[^\s/@]{1,512}(?=@)|(?<=[?&][\w-]{0,32}(?:token|key|secret|password)=)[^\s&"]+/gi;

const SECRET_IN_TEXT =
  /(?<=\b(?:Bearer|Authorization"?: ?"?Basic) )[\w.~+/=-]{6,}|(?<="[\w-]{0,32}(?:token|api_?key|secret|password)": ?")[^"]+/gi;

export function withoutSecrets(text: string): string {
  return text.replace(SECRET_IN_URL, "***").replace(SECRET_IN_TEXT, "***");
}

/** Not its other properties, where HTTP clients keep whole requests. */
function describeError({ stack, message, cause }: Error): string {
  return (stack ?? message) + (cause instanceof Error ? `\nCaused by: ${cause.message}` : "");
}

function masked(key: string, value: unknown): unknown {
  const plain = value instanceof Error ? describeError(value) : value;
  if (typeof plain !== "string") return plain;
  return SECRET_FIELD.test(key) ? "***" : withoutSecrets(plain);
}

function lineOf(heading: LogEntry, fields?: Record<string, unknown>): string {
  try {
    return JSON.stringify({ ...heading, ...fields }, masked);
  } catch {
    return JSON.stringify({ ...heading, note: "The details could not be written as JSON" });
  }
}

/** JSON leaves these as they are, and some viewers break lines or change colours at them. */
const UNSAFE_IN_LINE = /[\u007f-\u009f\u2028\u2029]/g;

export function escapeCodeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function createLog(source: string, { logLevel, logger }: LogOptions, levelFromEnv?: string): Log {
  const least = RANKS[logLevel ?? levelFromEnv?.toLowerCase() ?? "info"] ?? 1;
  return (level, event, fields) => {
    if (RANKS[level]! < least) return;
    const line = lineOf({ time: new Date(), level, source, event }, fields);
    if (logger) logger(JSON.parse(line) as LogEntry);
    else process.stderr.write(`${line.replace(UNSAFE_IN_LINE, escapeCodeUnit)}\n`);
  };
}
