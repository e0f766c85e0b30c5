import { nearest } from "../support/spelling.ts";

function suggestion(name: string, known: Iterable<string>): string {
  const closest = nearest(name, known);
  return closest === undefined ? "" : `. Did you mean "${closest}"?`;
}

export class AgentNotFoundException extends Error {
  override readonly name = "AgentNotFoundException";

  constructor(agentId: string, known: Iterable<string> = []) {
    super(`Agent not found: ${agentId}${suggestion(agentId, known)}`);
  }
}

export class ToolNotFoundException extends Error {
  override readonly name = "ToolNotFoundException";

  constructor(toolName: string, known: Iterable<string> = []) {
    super(`Tool not found: ${toolName}${suggestion(toolName, known)}`);
  }
}

/** A step, an agent or a swarm failed. `cause` holds what it threw. */
export class ProcessingException extends Error {
  override readonly name = "ProcessingException";
}

/** Work ran out of time, or a message expired before it was delivered. */
export class TimeoutException extends Error {
  override readonly name = "TimeoutException";
}

export class ValidationException extends Error {
  override readonly name = "ValidationException";
}

/** The hub pushes back: the message was not accepted, and may be sent again later. */
export class QueueFullException extends Error {
  override readonly name = "QueueFullException";
}

/** The reason given to workers that are stopped because their task was settled without them. */
export class NotNeededException extends Error {
  override readonly name = "NotNeededException";
}

/** Returns `value` if it is a number no less than `minimum`. */
export function atLeast(minimum: number, name: string, value: number): number {
  if (typeof value === "number" && value >= minimum) return value;
  throw new ValidationException(`${name} must be a number of at least ${minimum}, not ${value}`);
}
