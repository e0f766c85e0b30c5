import { isObject } from "../support/objects.ts";

/** The user that a document request's call was placed to, in lower case. */
export function sipUsernameOf({ call }: Record<string, unknown>): string | undefined {
  const to = isObject(call) && typeof call.to === "string" ? call.to : undefined;
  return to
    ?.replace(/^(?:sips?|tel):/i, "")
    .split("@", 1)[0]
    ?.toLowerCase();
}

export function toSipUsername(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9_]/g, "");
}
