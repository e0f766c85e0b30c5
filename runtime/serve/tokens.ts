import type { KeyObject } from "node:crypto";
import { equalsSecret, nodeCrypto } from "./crypto.ts";
import type { Settings } from "./settings.ts";

/** What a token is good for, beside the service's route. */
export interface Grant {
  /** One call; or, for a document that includes this service's tools, one tool. */
  scope: "call" | "tool";
  id: string;
  /** In canonical form. */
  query: string;
}

export type TokenFault = "missing" | "expired" | "not for this call, route and query";

/** Tokens are `expiry.signature`, and need no state but the key. */
export class Tokens {
  readonly #settings: Settings;
  #key: KeyObject | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  issue(grant: Grant, lifetimeSeconds: number): string {
    return this.#token(grant, Math.ceil(Date.now() / 1000 + lifetimeSeconds));
  }

  faultOf(token: string | undefined, grant: Grant): TokenFault | undefined {
    if (!token) return "missing";
    const expiry = Number.parseInt(token, 10);
    if (!equalsSecret(token, this.#token(grant, expiry))) return "not for this call, route and query";
    return expiry * 1000 > Date.now() ? undefined : "expired";
  }

  #token({ scope, id, query }: Grant, expiry: number): string {
    // Only the id can hold a line break, and it comes last.
    const claims = `${expiry}\n${this.#settings.route}\n${query}\n${scope}\n${id}`;
    const hmac = nodeCrypto().createHmac("sha256", (this.#key ??= this.#deriveKey()));
    return `${expiry}.${hmac.update(claims).digest("base64url")}`;
  }

  /** Derived, so that no token is also a valid request signature. */
  #deriveKey(): KeyObject {
    const { env, signingKey, password } = this.#settings;
    const { createHmac, createSecretKey } = nodeCrypto();
    const secret = env("SIGNALWIRE_SWAIG_SECRET") ?? signingKey ?? password;
    return createSecretKey(createHmac("sha256", secret).update("swmlkit call token").digest());
  }
}
