import type { Service } from "../agent/service.ts";
import { kindOf } from "../serve/discovery.ts";
import type { RequestHandler } from "../serve/http.ts";
import type { CallOptions } from "./options.ts";
import { sendToHandler, type Send } from "./transport.ts";

/** Where the platform would find an agent. */
export interface Site {
  /** The document's URL, with its credentials. */
  url: URL;
  /** Absent for a server that is reached over the network. */
  send?: Send;
  signingKey?: string;
  /** Its tools need not be in its document. */
  hostsTools?: boolean;
  /** Mock headers that the transport shows to the agent itself. */
  shownHeaders?: readonly string[];
}

/** How requests get to an agent in this process, from the public `base` above its route. */
export interface Host {
  base: string;
  connect(agent: Service, prefix: string): Send;
}

/** These would get the request refused, so only the dynamic callback sees a mock value of them. */
const ADMISSION_HEADERS = ["authorization", "content-type"];

export function lowerCased(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function showing(agent: Service, headers: CallOptions["headers"]): Service {
  const mocks = Object.entries(lowerCased(headers)).filter(([name]) => ADMISSION_HEADERS.includes(name));
  if (mocks.length === 0) return agent;
  const mockHeaders = Object.fromEntries(mocks);
  const handleRequest: RequestHandler["handleRequest"] = (request) =>
    agent.handleRequest({ ...request, mockHeaders });
  return Object.assign(Object.create(agent) as Service, { handleRequest });
}

export async function siteOf(agent: Service, options: CallOptions, host?: Host): Promise<Site> {
  await agent.ready();
  const base = new URL(agent.getProxyUrlBase() ?? host?.base ?? `http://localhost:${agent.getPort()}`);
  const prefix = base.pathname.replace(/\/$/, "");
  const url = Object.assign(new URL(base.origin + prefix + agent.getRoute()), {
    username: encodeURIComponent(agent.getAuthUser()),
    password: encodeURIComponent(agent.getAuthPassword()),
  });
  return {
    url,
    send: (host?.connect ?? sendToHandler)(showing(agent, options.headers), prefix),
    signingKey: agent.getSigningKey(),
    hostsTools: kindOf(agent) === "service",
    shownHeaders: ADMISSION_HEADERS,
  };
}
