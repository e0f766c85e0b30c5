import type { PomSection } from "../../pom/index.ts";
import { ToolError } from "../../tools/failure.ts";
import { ToolDefinition } from "../../tools/tool-definition.ts";
import { SkillBase } from "../skill-base.ts";
import { localTime, looksLikeTimeZone, type LocalTime } from "./clock.ts";
import { datePattern, type DatePattern } from "./pattern.ts";

export interface DateTimeParams {
  /** An IANA name, such as `America/New_York`. Default: the system's zone. */
  timezone?: string;
  /** A Unicode date pattern, such as `yyyy-MM-dd HH:mm:ss z`. */
  format?: string;
}

const ZONE_ADVICE = "Use an IANA name such as America/New_York, or UTC.";

export const TIMEZONE_PARAMETER = {
  type: "string",
  description: "An IANA time zone such as Europe/London. Leave it out for local time.",
} as const;

/** Reads the time in the zone that a tool call asks for, or else in `defaultZone`. */
export function clockFor(defaultZone: string | undefined): (askedZone: string | undefined) => LocalTime {
  const misconfigured = (): Error =>
    new Error(`datetime: there is no timezone ${JSON.stringify(defaultZone)}. ${ZONE_ADVICE}`);
  // Only the form is checked here: loading the list of zones would slow every start-up.
  if (defaultZone !== undefined && !looksLikeTimeZone(defaultZone)) throw misconfigured();
  return (askedZone) => {
    const zone = askedZone?.trim().replaceAll(" ", "_");
    const time = localTime(new Date(), zone || defaultZone);
    if (time) return time;
    throw zone ? new ToolError(`That time zone is unknown or ambiguous. ${ZONE_ADVICE}`) : misconfigured();
  };
}

export class DateTimeSkill extends SkillBase<DateTimeParams> {
  #tools: ToolDefinition[] = [];

  getName(): string {
    return "datetime";
  }

  getDescription(): string {
    return "Tells the current date and time";
  }

  setup({ timezone, format = "" }: DateTimeParams): void {
    const now = clockFor(timezone);
    const custom = datePattern(format);
    const tool = (what: string, pattern: DatePattern): ToolDefinition =>
      new ToolDefinition({
        name: `get_current_${what}`,
        description: `Get the current ${what}`,
        parameters: { type: "object", properties: { timezone: TIMEZONE_PARAMETER } },
        handler: (args) => `The current ${what} is ${pattern.format(now(args.timezone))}.`,
      });
    this.#tools = [
      tool("time", custom.showsTime ? custom : datePattern("h:mm a z")),
      tool("date", custom.showsDate ? custom : datePattern("EEEE, MMMM d, yyyy")),
    ];
  }

  registerTools(): ToolDefinition[] {
    return this.#tools;
  }

  override getPromptSections(): PomSection[] {
    const body = "Never guess the date or the time: call get_current_date or get_current_time.";
    return [{ title: "Date and time", body }];
  }
}
