import type { NumberFormat } from "libphonenumber-js";
import { own } from "../../support/objects.ts";
import { importOptional } from "../../support/optional.ts";

export type PhoneFormatter = (number: string, style: string) => string;

const STYLES: Record<string, NumberFormat> = {
  national: "NATIONAL",
  international: "INTERNATIONAL",
  rfc3966: "RFC3966",
  e164: "E.164",
};

/** `fmt_ph`, by the rules of libphonenumber, which the platform also uses. */
export async function loadPhoneFormatter(): Promise<PhoneFormatter> {
  const { parsePhoneNumberFromString } = await importOptional(
    "Simulating fmt_ph",
    ["libphonenumber-js"],
    () => import("libphonenumber-js/max"),
  );
  return (number, style) => {
    const format = own(STYLES, style.toLowerCase());
    if (!format) throw new Error(`"${style}" is not one of the styles ${Object.keys(STYLES).join(", ")}`);
    const parsed = parsePhoneNumberFromString(number, "US");
    return parsed?.isValid() ? parsed.format(format) : "INVALID NUMBER";
  };
}
