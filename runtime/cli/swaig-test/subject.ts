import { Line } from "../../testing/line.ts";
import { findAgents, type FoundAgent } from "../../testing/load/find-agents.ts";
import type { CallOptions, Exchange } from "../../testing/options.ts";
import { siteOf } from "../../testing/site.ts";
import { inTime } from "../../testing/transport.ts";
import { chooseAgent } from "./agents.ts";
import { applyEnvironment } from "./environment.ts";
import type { Invocation } from "./invocation.ts";
import { warn } from "./output.ts";
import { maskedJson } from "./tools.ts";

/** What the command is pointed at, once it is loaded. */
export interface Subject {
  /** None for a URL. */
  agents: FoundAgent[];
  /** The variables that the command has set. */
  environment: string[];
}

export async function loadSubject(invocation: Invocation): Promise<Subject> {
  const { source, request } = invocation;
  if ("url" in source) return { agents: [], environment: [] };
  const environment = await applyEnvironment(invocation);
  // The file must not mistake this command's arguments for its own.
  process.argv.length = 2;
  const agents = await findAgents(source.file, request.timeoutMs);
  if (agents.length > 0) return { agents, environment };
  const advice = "Make an AgentBase or Service as the file loads, or export a subclass of one.";
  throw new Error(`No agent instance found in ${source.file}. ${advice}`);
}

function traceExchange({ method, url, payload, status }: Exchange): void {
  const body = payload === undefined ? "" : `\n${maskedJson(payload, 2)}`;
  warn(`${method} ${url}${body}\nResponse status: ${status ?? "none"}`);
}

/** A call to the subject, as `invocation` describes it. */
export async function lineTo({ agents, environment }: Subject, invocation: Invocation): Promise<Line> {
  const { source, platform, flags, request } = invocation;
  const options: CallOptions = {
    ...request,
    fetch: (outgoing) => fetch(outgoing),
    onExchange: flags.verbose ? traceExchange : undefined,
  };
  if ("url" in source) {
    return new Line(options, { url: source.url, signingKey: process.env.SIGNALWIRE_SIGNING_KEY });
  }
  const chosen = chooseAgent(agents, flags);
  if (flags.verbose) {
    if (environment.length > 0) warn([`Environment (${platform ?? "local"}):`, ...environment].join("\n  "));
    warn(`Agent: ${chosen.label} at ${chosen.get().getRoute()}`);
  }
  const host = platform && (await import("./serverless.ts")).hostOf(platform);
  const late = `${chosen.label} was not ready after ${request.timeoutMs} ms. Does a skill's set-up hang?`;
  return new Line(options, await inTime(siteOf(chosen.get(), options, host), request.timeoutMs, late));
}
