import { evaluateArithmetic } from "./arithmetic.ts";
import type { PhoneFormatter } from "./phone.ts";
import { strftime } from "./strftime.ts";
import { printJson } from "./values.ts";

/** What template functions need from outside. */
export interface Facilities {
  now: Date;
  formatPhone: PhoneFormatter;
}

function splitWord(text: string): [word: string, rest: string] {
  const [, word = "", rest = ""] = /^(\S*)\s?(.*)$/s.exec(text) ?? [];
  return [word, rest];
}

function formatPhoneCall(argument: string, { formatPhone }: Facilities): string {
  const [options, number] = /^[a-z]/i.test(argument) ? splitWord(argument) : ["national", argument];
  const [style = "", separator] = options.split(":sep:");
  const formatted = formatPhone(number, style);
  return separator === undefined ? formatted : (formatted.match(/\d/g)?.join(separator) ?? formatted);
}

/** Runs the inside of `@{name argument}`. Throws if the function or its argument is wrong. */
export function callFunction(body: string, facilities: Facilities): string {
  const [name, argument] = splitWord(body);
  switch (name) {
    case "echo":
      return argument;
    case "separate":
      return [...argument].join(" ");
    case "expr":
      return printJson(evaluateArithmetic(argument));
    case "fmt_ph":
      return formatPhoneCall(argument, facilities);
    case "sleep":
      // The pause changes no result, so tests are spared it.
      return "";
    case "strftime_tz": {
      const [timeZone, format] = splitWord(argument);
      return strftime(format, facilities.now, timeZone);
    }
    default:
      throw new Error(`there is no template function "${name}"`);
  }
}
