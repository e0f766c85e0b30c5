import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { ValidationException } from "./errors.ts";

const ALGORITHM = "aes-256-gcm";
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function checkKey(key: Uint8Array): void {
  if (key instanceof Uint8Array && key.length === KEY_BYTES) return;
  throw new ValidationException(`The key must be ${KEY_BYTES} bytes, such as randomBytes(${KEY_BYTES})`);
}

/** Base64 of nonce, tag and ciphertext. It opens only under the same `label`. */
export function seal(value: unknown, key: Uint8Array, label: string): string {
  checkKey(key);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(ALGORITHM, key, nonce).setAAD(Buffer.from(label));
  const ciphertext = [cipher.update(serialize(value)), cipher.final()];
  return Buffer.concat([nonce, cipher.getAuthTag(), ...ciphertext]).toString("base64");
}

export function unseal(sealed: string, key: Uint8Array, label: string): unknown {
  checkKey(key);
  const bytes = Buffer.from(sealed, "base64");
  try {
    const decipher = createDecipheriv(ALGORITHM, key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(label)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return deserialize(
      Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]),
    );
  } catch (cause) {
    throw new ValidationException("Cannot decrypt: the key is wrong, or the message was altered", { cause });
  }
}
