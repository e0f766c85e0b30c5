import { fork } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { build } from "esbuild";
import type { BuildOptions, Plugin } from "esbuild";
import { CREDENTIALS } from "./agents.ts";
import type { Usage } from "./server.ts";

export const PROGRAMS = ".cache/bench-agent";
const CONNECTIONS = 16;

/** The programs under test use the built package, as a user's would. */
export async function buildPrograms(): Promise<void> {
  const builtPackage: Plugin = {
    name: "built-package",
    setup: (plugin) =>
      plugin.onResolve({ filter: /runtime\/index\.ts$/ }, () => ({ path: "swmlkit", external: true })),
  };
  const shared = {
    outdir: PROGRAMS,
    bundle: true,
    format: "esm",
    platform: "node",
    plugins: [builtPackage],
  } satisfies BuildOptions;
  await build({ ...shared, entryPoints: ["scripts/bench/agent/server.ts"], splitting: true });
  await build({ ...shared, entryPoints: ["scripts/bench/agent/cold.ts"] });
}

export interface Call {
  target: string;
  body: string;
}

const HEADERS = {
  authorization: `Basic ${btoa(`${CREDENTIALS.authUser}:${CREDENTIALS.authPassword}`)}`,
  "content-type": "application/json",
};

/** Sends on one connection, each request after the last reply, until `take` says that none is left. */
function drive(port: number, take: () => Buffer | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect(port, "127.0.0.1").on("error", reject).on("close", resolve);
    let awaited = 0;
    const next = (): void => {
      const request = take();
      if (request) socket.write(request);
      else socket.end();
    };
    socket.on("connect", next).on("data", (chunk: Buffer) => {
      if (awaited === 0) {
        const head = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
        if (!head.startsWith("HTTP/1.1 200") || head.includes("x-swaig-failure"))
          socket.destroy(new Error(head));
        awaited = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1]);
      }
      if ((awaited -= chunk.length) === 0) next();
    });
  });
}

export interface Subject {
  reply(call: Call): Promise<string>;
  /** Sends `count` requests, going round `calls`. */
  load(calls: readonly Call[], count: number): Promise<{ perCpuSecond: number; megabytes: number }>;
  stop(): void;
}

export async function start(...args: string[]): Promise<Subject> {
  const child = fork(`${PROGRAMS}/server.js`, args, {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    env: {},
  });
  const heard = async (): Promise<Usage> =>
    (await once(child, "message", { signal: AbortSignal.timeout(30_000) }))[0] as Usage;
  const usage = (): Promise<Usage> => (child.send("usage"), heard());
  const { port } = await heard();
  const encode = ({ target, body }: Call): Buffer => {
    const fields = Object.entries({
      host: `127.0.0.1:${port}`,
      ...HEADERS,
      "content-length": Buffer.byteLength(body),
    });
    return Buffer.from(
      `POST ${target} HTTP/1.1\r\n${fields.map((field) => `${field.join(": ")}\r\n`).join("")}\r\n${body}`,
    );
  };
  return {
    reply: async ({ target, body }) =>
      (await fetch(`http://127.0.0.1:${port}${target}`, { method: "POST", headers: HEADERS, body })).text(),
    async load(calls, count) {
      const requests = calls.map(encode);
      let sent = 0;
      const take = (): Buffer | undefined => (sent < count ? requests[sent++ % requests.length] : undefined);
      const before = await usage();
      await Promise.all(Array.from({ length: CONNECTIONS }, () => drive(port, take)));
      const after = await usage();
      return { perCpuSecond: count / (after.cpuSeconds - before.cpuSeconds), megabytes: after.megabytes };
    },
    stop: () => child.disconnect(),
  };
}
