/** A moment as the clocks and calendars of one time zone show it. */
export interface LocalTime {
  /** Holds the local reading in its UTC fields. */
  wall: Date;
  offsetMinutes: number;
  /** Such as `EST`, or `GMT+9` where US English has no abbreviation. */
  zoneName: string;
}

/**
 * Whether `zone` has the form of an IANA name. Abbreviations are refused although `Intl` takes some:
 * it reads BST as Bangladesh, and EST as a zone without summer time.
 */
export function looksLikeTimeZone(zone: string): boolean {
  return /^(?:UTC|GMT|[a-z]+(?:\/[\w+-]+){1,2})$/i.test(zone);
}

// Made on first use, since the first one loads ICU's data. Only real zones get in, so the map is bounded.
const formatters = new Map<string | undefined, Intl.DateTimeFormat>();

function formatterFor(timeZone: string | undefined): Intl.DateTimeFormat | undefined {
  if (timeZone !== undefined && !looksLikeTimeZone(timeZone)) return undefined;
  const key = timeZone?.toLowerCase();
  const numeric = "numeric";
  try {
    const formatter =
      formatters.get(key) ??
      new Intl.DateTimeFormat("en-US", {
        timeZone,
        timeZoneName: "short",
        hourCycle: "h23",
        year: numeric,
        month: numeric,
        day: numeric,
        hour: numeric,
        minute: numeric,
      });
    formatters.set(key, formatter);
    return formatter;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** `moment` in a zone, by default the system's; `undefined` if there is no such zone. */
export function localTime(moment: Date, timeZone?: string): LocalTime | undefined {
  const parts = formatterFor(timeZone)?.formatToParts(moment);
  if (!parts) return undefined;
  const text = (type: Intl.DateTimeFormatPartTypes): string =>
    parts.find((part) => part.type === type)!.value;
  const wall = new Date(moment);
  wall.setUTCFullYear(+text("year"), +text("month") - 1, +text("day"));
  wall.setUTCHours(+text("hour"), +text("minute"));
  return { wall, offsetMinutes: (+wall - +moment) / 60_000, zoneName: text("timeZoneName") };
}
