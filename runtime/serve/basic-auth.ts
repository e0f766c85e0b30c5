import { equalsSecret } from "./crypto.ts";

/** Makes a timing-safe test of an `Authorization` header. */
export function basicAuthCheck(
  user: string,
  password: string,
): (header: string | null | undefined) => boolean {
  const expected = Buffer.from(`${user}:${password}`).toString("base64");
  return (header) =>
    header?.slice(0, 6).toLowerCase() === "basic " && equalsSecret(header.slice(6).trim(), expected);
}
