import { own } from "../../support/objects.ts";
import type { LocalTime } from "./clock.ts";

const MONTHS = "January February March April May June July August September October November December";
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";

/** Writes one field; `width` is how often its letter is repeated. */
type Field = (time: LocalTime, width: number) => string;

function pad(value: number, width: number): string {
  return String(value).padStart(width, "0");
}

function named(names: string, index: number, width: number): string {
  return names.split(" ")[index]!.slice(0, width > 3 ? undefined : 3);
}

function offset({ offsetMinutes }: LocalTime, separator: string): string {
  const minutes = Math.abs(offsetMinutes);
  return `${offsetMinutes < 0 ? "-" : "+"}${pad(Math.floor(minutes / 60), 2)}${separator}${pad(minutes % 60, 2)}`;
}

const FIELDS: Record<string, Field> = {
  y: ({ wall }, width) => pad(width === 2 ? wall.getUTCFullYear() % 100 : wall.getUTCFullYear(), width),
  M: ({ wall }, width) =>
    width > 2 ? named(MONTHS, wall.getUTCMonth(), width) : pad(wall.getUTCMonth() + 1, width),
  d: ({ wall }, width) => pad(wall.getUTCDate(), width),
  E: ({ wall }, width) => named(WEEKDAYS, wall.getUTCDay(), width),
  H: ({ wall }, width) => pad(wall.getUTCHours(), width),
  h: ({ wall }, width) => pad(wall.getUTCHours() % 12 || 12, width),
  m: ({ wall }, width) => pad(wall.getUTCMinutes(), width),
  s: ({ wall }, width) => pad(wall.getUTCSeconds(), width),
  S: ({ wall }, width) => pad(wall.getUTCMilliseconds(), 3).padEnd(width, "0").slice(0, width),
  a: ({ wall }) => (wall.getUTCHours() < 12 ? "AM" : "PM"),
  z: ({ zoneName }) => zoneName,
  Z: (time) => offset(time, ""),
  X: (time, width) => (time.offsetMinutes === 0 ? "Z" : offset(time, width > 2 ? ":" : "")),
};

export interface DatePattern {
  format(time: LocalTime): string;
  showsTime: boolean;
  showsDate: boolean;
}

/** A pattern that cannot be read. The message says how to write it. */
export class DatePatternError extends Error {}

/** Reads a Unicode date pattern, such as `yyyy-MM-dd HH:mm:ss z`. */
export function datePattern(pattern: string): DatePattern {
  let letters = "";
  const pieces = pattern.match(/'(?:[^']|'')*'|([a-zA-Z])\1*|%[a-zA-Z]|[^]/g) ?? [];
  const writers = pieces.map((piece): ((time: LocalTime) => string) => {
    const letter = piece[0]!;
    const field = own(FIELDS, letter);
    // Three d's are a weekday in other libraries, and would print as 005 here.
    if (field && !piece.startsWith("ddd")) {
      letters += letter;
      return (time) => field(time, piece.length);
    }
    if (/^%?[a-zA-Z]|^'$/.test(piece)) {
      throw new DatePatternError(
        `The date format cannot use "${piece}". Write it like "EEEE yyyy-MM-dd HH:mm:ss z", with other words in single quotes.`,
      );
    }
    const text = letter === "'" ? piece.slice(1, -1).replaceAll("''", "'") || "'" : piece;
    return () => text;
  });
  return {
    format: (time) => writers.map((write) => write(time)).join(""),
    showsTime: /h/i.test(letters),
    showsDate: /[yMdE]/.test(letters),
  };
}
