import type * as NodeCrypto from "node:crypto";

let loaded: typeof NodeCrypto | undefined;

/** Loaded on first use and without `import`, which would also start Web Crypto. */
export function nodeCrypto(): typeof NodeCrypto {
  return (loaded ??= process.getBuiltinModule("node:crypto"));
}

/** Takes the same time wherever the two differ, and whatever the secret's length. */
export function equalsSecret(given: string, secret: string): boolean {
  const givenBytes = Buffer.from(given);
  const secretBytes = Buffer.from(secret);
  const sameLength = givenBytes.length === secretBytes.length;
  return nodeCrypto().timingSafeEqual(givenBytes, sameLength ? secretBytes : givenBytes) && sameLength;
}
