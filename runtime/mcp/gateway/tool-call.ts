import { HttpError, type HttpRequest } from "../../serve/http.ts";
import { isObject } from "../../support/objects.ts";
import { MAX_SECONDS } from "./config.ts";
import type { ToolCall } from "./sessions.ts";

const MAX_BODY_BYTES = 10 * 1024 * 1024;
const NAME = /^[\w.-]{1,128}$/;

function refuse(message: string): never {
  throw new HttpError(400, message);
}

function parseBody(bytes: Buffer): Record<string, unknown> {
  try {
    const body: unknown = JSON.parse(bytes.toString());
    if (isObject(body)) return body;
  } catch {
    // Refused below, like any other body that is no object.
  }
  return refuse("The body must be a JSON object.");
}

/** Reads the body of `POST /services/NAME/call`. */
export async function readToolCall(request: HttpRequest): Promise<ToolCall> {
  const bytes = await request.readBody(MAX_BODY_BYTES);
  if (!bytes) throw new HttpError(413, "The body is larger than 10 MiB.");
  const body = parseBody(bytes);

  const name = (key: string): string => {
    const value = body[key];
    if (typeof value === "string" && NAME.test(value)) return value;
    return refuse(`"${key}" must be 1 to 128 letters, digits, dots, - or _.`);
  };
  const object = (key: string): Record<string, unknown> => {
    const value = body[key] ?? {};
    return isObject(value) ? value : refuse(`"${key}" must be an object.`);
  };
  const seconds = (key: string): number | undefined => {
    const value = body[key] ?? undefined;
    if (value === undefined || (typeof value === "number" && value > 0 && value <= MAX_SECONDS)) return value;
    return refuse(`"${key}" must be a number of seconds, at most ${MAX_SECONDS}.`);
  };
  return {
    sessionId: name("session_id"),
    tool: name("tool"),
    args: object("arguments"),
    metadata: object("metadata"),
    idleSeconds: seconds("timeout"),
    requestSeconds: seconds("request_timeout"),
  };
}
