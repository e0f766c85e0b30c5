import { Comm } from "./comm.ts";
import { untilAborted, type RunContext, type TimedContext } from "./deadline.ts";
import { NotNeededException, ProcessingException } from "./errors.ts";

/** Answers a message. A string is short for `comm.reply(string)`. */
export type Handler<Context = RunContext> = (
  comm: Comm,
  context: Context,
) => Comm | string | Promise<Comm | string>;

/** What agents, flows and swarms have in common, so that each can stand in another. */
export interface Processor {
  process(comm: Comm, context?: RunContext): Promise<Comm>;
}

export interface Identifiable {
  readonly id: string;
}

export interface Agent extends Identifiable, Processor {
  readonly name: string;
  readonly description: string;
  readonly version: string;
}

export function handlerOf(work: Handler | Processor): Handler {
  return typeof work === "function" ? work : (comm, context) => work.process(comm, context);
}

export function replyFrom(author: string, request: Comm, answer: Comm | string): Comm {
  if (answer instanceof Comm) return answer;
  if (typeof answer === "string") return request.reply(answer, author);
  throw new ProcessingException(`"${author}" must return a Comm or a string, not ${typeof answer}`);
}

/** How one of several recipients fared. */
export type CommResult = { readonly agentId: string; readonly durationMs: number } & (
  | { readonly success: true; readonly reply: Comm; readonly error?: undefined }
  | { readonly success: false; readonly reply?: undefined; readonly error: unknown }
);

/** Asks one of several recipients. It never rejects, and it ends at the deadline even if the handler does not. */
export async function attempt(
  agentId: string,
  handler: Handler,
  comm: Comm,
  context: TimedContext,
): Promise<CommResult> {
  const start = performance.now();
  try {
    const reply = replyFrom(agentId, comm, await untilAborted(context.signal, () => handler(comm, context)));
    if (reply.type === "error") throw new ProcessingException(reply.content);
    return { agentId, success: true, reply, durationMs: performance.now() - start };
  } catch (error) {
    if (!(error instanceof NotNeededException)) context.onFailure?.(agentId, error);
    return { agentId, success: false, error, durationMs: performance.now() - start };
  }
}
