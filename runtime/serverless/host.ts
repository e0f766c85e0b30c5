import { isObserved } from "../serve/discovery.ts";
import type { RequestHandler } from "../serve/http.ts";

/** A `Service`, an `AgentBase` or an `AgentServer`. */
export interface Deployable extends RequestHandler {
  /** Throws unless the configuration is valid and every instance would have the same credentials. */
  checkDeployable(): void;
}

/** Fails as the function starts, rather than on a call. Local tools may load it without credentials. */
export function checkAtStart(target: Deployable): void {
  if (!isObserved()) target.checkDeployable();
}
