import { chownSync, mkdirSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { McpConnection, McpError } from "../connection.ts";
import type { McpTool } from "../tools.ts";
import type { ServiceConfig } from "./config.ts";

const TOOLS_FRESH_MS = 60_000;

function temporaryFolder({ name, sandboxDir, target: { uid, gid } }: ServiceConfig): string | undefined {
  if (sandboxDir === undefined) return undefined;
  mkdirSync(sandboxDir, { recursive: true });
  const folder = mkdtempSync(join(resolve(sandboxDir), `mcp-${name}-`));
  if (uid !== undefined && gid !== undefined) chownSync(folder, uid, gid);
  return folder;
}

/** Every server process of a gateway, so that none is left when it closes. */
export class Children {
  readonly #timeoutMs: number;
  readonly #folders = new Map<McpConnection, string | undefined>();
  readonly #spares = new Map<ServiceConfig, McpConnection>();
  readonly #tools = new Map<ServiceConfig, { listing: Promise<McpTool[]>; until: number }>();
  #closed = false;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  #create(service: ServiceConfig): McpConnection {
    if (this.#closed) throw new McpError("unavailable", "The gateway is stopping.");
    const folder = temporaryFolder(service);
    const env = { ...(folder && { TMPDIR: folder, TEMP: folder, TMP: folder }), ...service.target.env };
    const child = new McpConnection({ ...service.target, env }, { timeoutMs: this.#timeoutMs });
    this.#folders.set(child, folder);
    return child;
  }

  /** Starts the next session's server ahead of time, if the service asks for that. */
  warm(service: ServiceConfig): void {
    if (!service.keepWarm) return;
    const spare = this.#create(service);
    this.#spares.set(service, spare);
    // Its session will start it again, and report a failure then.
    spare.ping().catch(() => {});
  }

  /** A server that no one has used. */
  take(service: ServiceConfig): McpConnection {
    const child = this.#spares.get(service) ?? this.#create(service);
    this.warm(service);
    return child;
  }

  async end(child: McpConnection): Promise<void> {
    await child.close();
    const folder = this.#folders.get(child);
    if (folder) await rm(folder, { recursive: true, force: true });
    this.#folders.delete(child);
  }

  /** Shared for a minute, so that many agents starting at once cost one process. */
  toolsOf(service: ServiceConfig): Promise<McpTool[]> {
    const known = this.#tools.get(service);
    if (known && known.until > performance.now()) return known.listing;
    const child = this.take(service);
    const listing = child.listTools().finally(() => this.end(child));
    this.#tools.set(service, { listing, until: performance.now() + TOOLS_FRESH_MS });
    listing.catch(() => this.#tools.delete(service));
    return listing;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#folders.keys()].map((child) => this.end(child)));
  }
}
