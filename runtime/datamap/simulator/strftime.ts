import { own } from "../../support/objects.ts";

const SHORTHANDS: Record<string, string> = {
  c: "%a %b %e %T %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  h: "%b",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  x: "%m/%d/%y",
  X: "%H:%M:%S",
};

const DAY_MS = 86_400_000;

function codesAt(now: Date, timeZone: string): Record<string, string> {
  const zoneName = (timeZoneName: "short" | "longOffset"): string =>
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName }).formatToParts(now).at(-1)?.value ?? "";
  const [, sign = "+", hours = "00", minutes = "00"] =
    /([-+])(\d\d):(\d\d)/.exec(zoneName("longOffset")) ?? [];
  // Shifted so that its UTC fields read as the zone's wall clock.
  const wall = new Date(now.getTime() + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000);
  const pad = (number: number, filler = "0", width = 2): string => String(number).padStart(width, filler);
  const weekday = wall.toLocaleString("en-US", { timeZone: "UTC", weekday: "long" });
  const month = wall.toLocaleString("en-US", { timeZone: "UTC", month: "long" });
  const [year, day, hour] = [wall.getUTCFullYear(), wall.getUTCDate(), wall.getUTCHours()];
  return {
    a: weekday.slice(0, 3),
    A: weekday,
    b: month.slice(0, 3),
    B: month,
    d: pad(day),
    e: pad(day, " "),
    H: pad(hour),
    I: pad(hour % 12 || 12),
    j: pad(Math.floor((wall.getTime() - Date.UTC(year, 0, 0)) / DAY_MS), "0", 3),
    k: pad(hour, " "),
    l: pad(hour % 12 || 12, " "),
    m: pad(wall.getUTCMonth() + 1),
    M: pad(wall.getUTCMinutes()),
    n: "\n",
    p: hour < 12 ? "AM" : "PM",
    P: hour < 12 ? "am" : "pm",
    s: String(Math.floor(now.getTime() / 1000)),
    S: pad(wall.getUTCSeconds()),
    t: "\t",
    u: String(wall.getUTCDay() || 7),
    w: String(wall.getUTCDay()),
    y: pad(year % 100),
    Y: String(year),
    z: sign + hours + minutes,
    Z: zoneName("short"),
    "%": "%",
  };
}

/** C's `strftime` in a time zone. `%-d` drops the padding; an unknown code stays as written. */
export function strftime(format: string, now: Date, timeZone: string): string {
  const codes = codesAt(now, timeZone);
  return format
    .replace(/%(.)/g, (written, code: string) => own(SHORTHANDS, code) ?? written)
    .replace(/%(-?)(.)/g, (written, unpadded: string, code: string) => {
      const text = own(codes, code) ?? written;
      return unpadded ? text.replace(/^[0 ]+(?=.)/, "") : text;
    });
}
