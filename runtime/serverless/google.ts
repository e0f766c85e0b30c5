import { fromNodeRequest, sendResult } from "../serve/node-handler.ts";
import type { NodeHandler } from "../serve/node-handler.ts";
import { checkAtStart } from "./host.ts";
import type { Deployable } from "./host.ts";

/** An HTTP function for Google's Functions Framework. */
export function createCloudFunctionHandler(target: Deployable): NodeHandler {
  checkAtStart(target);
  const name = process.env.K_SERVICE ?? process.env.FUNCTION_TARGET;
  return async (request, response) => {
    const incoming = fromNodeRequest(request);
    // Google ends TLS, and on cloudfunctions.net it takes the function's name off the path.
    if (incoming.headers["x-forwarded-proto"] === "https")
      incoming.origin = incoming.origin.replace("http:", "https:");
    if (name && incoming.origin.endsWith(".cloudfunctions.net")) incoming.prefix = `/${name}`;
    sendResult(response, await target.handleRequest(incoming));
  };
}
