import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { AgentBase } from "../../runtime/index.ts";
import { localTime } from "../../runtime/skills/datetime/clock.ts";
import { DateTimeSkill, type DateTimeParams } from "../../runtime/skills/datetime/datetime-skill.ts";
import { datePattern } from "../../runtime/skills/datetime/pattern.ts";
import { runTool } from "../../runtime/tools/run-tool.ts";

beforeEach(() => void vi.setSystemTime("2026-07-01T03:05:09.042Z"));
afterEach(() => void (vi.useRealTimers(), vi.restoreAllMocks()));

function skillWith(params: DateTimeParams) {
  const skill = new DateTimeSkill();
  skill.setup(params);
  const ask = async (index: number, args = {}) =>
    (await runTool(skill.registerTools()[index], args)).toJSON().response;
  return { skill, time: (args?) => ask(0, args), date: (args?) => ask(1, args) };
}

it("tells the time and date in its zone, or in the one asked for", async () => {
  const { time, date } = skillWith({ timezone: "America/New_York" });
  expect(await time()).toBe("The current time is 11:05 PM EDT.");
  expect(await date({ timezone: "" })).toBe("The current date is Tuesday, June 30, 2026.");
  expect(await date({ timezone: "asia/tokyo" })).toBe("The current date is Wednesday, July 1, 2026.");
  expect(await time({ timezone: " America/Los Angeles" })).toBe("The current time is 8:05 PM PDT.");
});

it("uses the system's zone by default", async () => {
  expect(await skillWith({ format: "H:m" }).time()).toContain(
    `${new Date().getHours()}:${new Date().getMinutes()}`,
  );
});

it("applies a format to the tools whose fields it has", async () => {
  const full = skillWith({ timezone: "UTC", format: "yyyy-MM-dd HH:mm:ss z" });
  expect([await full.time(), await full.date()]).toEqual(
    ["time", "date"].map((what) => `The current ${what} is 2026-07-01 03:05:09 UTC.`),
  );
  const dateOnly = skillWith({ timezone: "UTC", format: "d/M/yy" });
  expect([await dateOnly.time(), await dateOnly.date()]).toEqual([
    "The current time is 3:05 AM UTC.",
    "The current date is 1/7/26.",
  ]);
});

it.each(["Mars/Olympus", "EST", "BST", "London"])(
  "asks the model for a better zone than %s",
  async (timezone) => {
    expect(await skillWith({}).time({ timezone })).toContain("Use an IANA name");
  },
);

it("refuses a configured zone: by its form at set-up, by its name on first use", async () => {
  expect(() => skillWith({ timezone: "Eastern" })).toThrow('no timezone "Eastern"');
  const [time] = skillWith({ timezone: "America/New_Yrok" }).skill.registerTools();
  expect(await runTool(time, {})).toMatchObject({
    kind: "error",
    cause: { message: expect.stringContaining("New_Yrok") },
  });
});

it("is added by name without touching Intl", () => {
  const formatter = vi.spyOn(Intl, "DateTimeFormat");
  const agent = new AgentBase({ name: "clock" }).addSkill("datetime", {
    timezone: "Europe/Paris",
    format: "EEEE HH:mm",
  });
  expect(agent.listSkills()).toEqual(["datetime"]);
  expect(formatter).not.toHaveBeenCalled();
});

it.each([
  ["yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "Asia/Kathmandu", "2026-07-01T08:50:09.042+05:45"],
  ["EEE d MMM yy, hh 'o''clock' a Z", "America/St_Johns", "Wed 1 Jul 26, 12 o'clock AM -0230"],
  ["''yy X, yyyy年M月d日", "UTC", "'26 Z, 2026年7月1日"],
])("writes %s", (pattern, zone, expected) => {
  expect(datePattern(pattern).format(localTime(new Date(), zone)!)).toBe(expected);
});

it.each(["%Y-%m-%d", "YYYY-MM-DD", "dddd", "HH 'open", "HH o clock"])(
  "refuses the format %s at set-up",
  (format) => {
    expect(() => skillWith({ format })).toThrow("The date format cannot use");
  },
);
