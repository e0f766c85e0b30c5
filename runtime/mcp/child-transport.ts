import { spawn, type ChildProcess } from "node:child_process";
import type * as Sdk from "@modelcontextprotocol/client";

export interface ChildOptions {
  command: readonly string[];
  env: Record<string, string | undefined>;
  cwd?: string;
  cpuSeconds?: number;
  uid?: number;
  gid?: number;
}

const GRACE_MS = 1000;

/**
 * The server leads a process group, which a watcher kills once descriptor 3 closes. So nothing outlives
 * us, however we end. The command is passed as arguments, and the shell never interprets it.
 */
const LAUNCHER = `
(trap '' TERM; read -r _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 &
[ -z "$1" ] || ulimit -t "$1"
shift
exec "$@" 3<&-`;

/** MCP over stdio. The SDK's own transport stops only the direct child, which with `npx` is not the server. */
export class ChildTransport implements Sdk.Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: Sdk.JSONRPCMessage) => void;
  /** How the process ended, once it has. */
  ending: string | undefined;
  readonly #sdk: typeof Sdk;
  readonly #options: ChildOptions;
  #child: ChildProcess | undefined;
  #ended: Promise<void> | undefined;

  constructor(sdk: typeof Sdk, options: ChildOptions) {
    this.#sdk = sdk;
    this.#options = options;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async start(): Promise<void> {
    const { command, cpuSeconds = "", ...options } = this.#options;
    const child = spawn("/bin/sh", ["-c", LAUNCHER, "mcp", String(cpuSeconds), ...command], {
      ...options,
      detached: true,
      stdio: ["pipe", "pipe", "inherit", "pipe"],
    });
    this.#child = child;
    this.#read(child);
    // A write to a dead child fails; its end is reported below.
    child.stdin?.on("error", () => {});
    child.on(
      "error",
      (error) => (this.ending = `could not start in ${options.cwd ?? "."}: ${error.message}`),
    );
    child.on("exit", (code, signal) => {
      this.ending = code === 127 ? `was not found (${command[0]})` : `ended with ${signal ?? `code ${code}`}`;
      this.#signal("SIGKILL");
      // A descendant that left the group may still hold the pipe.
      setTimeout(() => child.stdout?.destroy(), GRACE_MS).unref();
    });
    this.#ended = new Promise<void>((resolve) => child.on("close", () => resolve())).then(() => {
      this.#child = undefined;
      this.onclose?.();
    });
  }

  #read(child: ChildProcess): void {
    const buffer = new this.#sdk.ReadBuffer();
    child.stdout?.on("data", (chunk: Buffer) => {
      try {
        buffer.append(chunk);
      } catch {
        // Past the SDK's size limit, the stream cannot be picked up again.
        return void this.close();
      }
      for (;;) {
        try {
          const message = buffer.readMessage();
          if (!message) return;
          this.onmessage?.(message);
        } catch (error) {
          if (error instanceof Error) this.onerror?.(error);
        }
      }
    });
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.pid) process.kill(-this.pid, signal);
    } catch {
      // The group is already gone.
    }
  }

  async send(message: Sdk.JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(this.#sdk.serializeMessage(message));
  }

  async close(): Promise<void> {
    this.#child?.stdin?.end();
    this.#signal("SIGTERM");
    const timer = setTimeout(() => this.#signal("SIGKILL"), GRACE_MS);
    await this.#ended;
    clearTimeout(timer);
  }
}
