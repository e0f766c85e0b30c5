import { equalsSecret, nodeCrypto } from "./crypto.ts";

export type HeaderLookup = (name: string) => string | null | undefined;

const SHA256_HEADER = "x-signalwire-sha256-signature";

function sha1Signature(header: HeaderLookup): string | null | undefined {
  return header("x-signalwire-signature") ?? header("x-twilio-signature");
}

export function isSigned(header: HeaderLookup): boolean {
  return Boolean(header(SHA256_HEADER) || sha1Signature(header));
}

function hmac(
  algorithm: string,
  key: string,
  url: string,
  content: string | Buffer,
  encoding: "hex" | "base64",
): string {
  return nodeCrypto().createHmac(algorithm, key).update(url).update(content).digest(encoding);
}

/** The base64 scheme signs a form's sorted fields, or a URL that holds the body's hash. */
function formContent(url: string, body: string | Buffer): string | undefined {
  const bodyHash = /[?&]bodySHA256=(\w*)/.exec(url)?.[1];
  if (bodyHash !== undefined) {
    return bodyHash === nodeCrypto().createHash("sha256").update(body).digest("hex") ? "" : undefined;
  }
  const fields = new URLSearchParams(String(body));
  fields.sort();
  return [...fields].flat().join("");
}

/** Whether a request to the public `url` is signed, and every signature on it is right. */
export function verifySignature(
  key: string,
  url: string,
  body: string | Buffer,
  header: HeaderLookup,
): boolean {
  const sha256 = header(SHA256_HEADER);
  const sha1 = sha1Signature(header);
  if (sha256 && !equalsSecret(sha256, hmac("sha256", key, url, body, "hex"))) return false;
  if (!sha1) return Boolean(sha256);
  if (!sha1.endsWith("=")) return equalsSecret(sha1, hmac("sha1", key, url, body, "hex"));
  const content = formContent(url, body);
  return content !== undefined && equalsSecret(sha1, hmac("sha1", key, url, content, "base64"));
}
