import { HttpError } from "../../serve/http.ts";
import type { Log } from "../../serve/log.ts";
import type { McpConnection } from "../connection.ts";
import type { McpToolResult } from "../tools.ts";
import type { Children } from "./children.ts";
import type { ServiceConfig, SessionConfig } from "./config.ts";

export interface ToolCall {
  sessionId: string;
  tool: string;
  args: Record<string, unknown>;
  idleSeconds?: number;
  requestSeconds?: number;
  metadata?: Record<string, unknown>;
}

/** One phone call, with a server process for each service that it has used. */
interface Session {
  children: Map<string, McpConnection>;
  created: number;
  lastUsed: number;
  idleSeconds: number;
  metadata: Record<string, unknown>;
  running: number;
  expiry: NodeJS.Timeout;
}

export class Sessions {
  readonly #config: SessionConfig;
  readonly #children: Children;
  readonly #log: Log;
  readonly #sessions = new Map<string, Session>();

  constructor(config: SessionConfig, children: Children, log: Log) {
    this.#config = config;
    this.#children = children;
    this.#log = log;
  }

  #checkRoom(service: string): void {
    let [total, ofService] = [0, 0];
    for (const { children } of this.#sessions.values()) {
      total += children.size;
      if (children.has(service)) ofService++;
    }
    if (total < this.#config.maxTotal && ofService < this.#config.maxPerService) return;
    this.#log("warn", "session_limit_reached", { service, total, ofService });
    throw new HttpError(503, `The ${service} service is too busy right now.`, { "retry-after": "1" });
  }

  #open({ sessionId, idleSeconds = this.#config.idleSeconds, metadata = {} }: ToolCall): Session {
    const expire = (): void => void (session.running === 0 && this.end(sessionId));
    const expiry = setTimeout(expire, idleSeconds * 1000).unref();
    const now = Date.now();
    const session: Session = {
      children: new Map(),
      created: now,
      lastUsed: now,
      idleSeconds,
      metadata,
      running: 0,
      expiry,
    };
    this.#sessions.set(sessionId, session);
    return session;
  }

  async call(service: ServiceConfig, call: ToolCall): Promise<McpToolResult> {
    let child = this.#sessions.get(call.sessionId)?.children.get(service.name);
    if (!child) {
      this.#checkRoom(service.name);
      child = this.#children.take(service);
      this.#log("info", "session_started", { session: call.sessionId, service: service.name });
    }
    const session = this.#sessions.get(call.sessionId) ?? this.#open(call);
    session.children.set(service.name, child);
    session.running++;
    try {
      const seconds = Math.min(call.requestSeconds ?? Infinity, this.#config.requestSeconds);
      return await child.callTool(call.tool, call.args, { timeoutMs: seconds * 1000 });
    } finally {
      session.running--;
      session.lastUsed = Date.now();
      if (this.#sessions.get(call.sessionId) === session) session.expiry.refresh();
    }
  }

  /** Resolves to whether there was such a session, once its processes have ended. */
  async end(id: string): Promise<boolean> {
    const session = this.#sessions.get(id);
    if (!session) return false;
    this.#sessions.delete(id);
    clearTimeout(session.expiry);
    await Promise.allSettled([...session.children.values()].map((child) => this.#children.end(child)));
    this.#log("info", "session_ended", { session: id });
    return true;
  }

  describe(): Record<string, unknown> {
    const rows = [...this.#sessions].map(([id, { children, created, lastUsed, idleSeconds, metadata }]) => {
      const services = [...children.keys()];
      const row = {
        service_name: services[0],
        services,
        created_at: new Date(created),
        last_accessed: new Date(lastUsed),
        timeout: idleSeconds,
        metadata,
        time_remaining: Math.max(0, idleSeconds - (Date.now() - lastUsed) / 1000),
      };
      return [id, row];
    });
    return Object.fromEntries(rows);
  }
}
