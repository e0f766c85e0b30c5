import type { Server } from "node:http";

/** Longer than a tool's default timeout, and within the 30 s that most orchestrators allow. */
const GRACE_MS = 25_000;
/** How long an idle connection stays open for a request that is already on its way. */
const LINGER_MS = 250;

/** Closing a port resets the connections in its queue, and Node accepts one on each turn of its loop. */
async function acceptQueued(server: Server): Promise<void> {
  const { setImmediate: nextTurn } = process.getBuiltinModule("node:timers/promises");
  const giveUp = performance.now() + LINGER_MS;
  let quietTurns = 0;
  const accepted = (): void => void (quietTurns = 0);
  server.on("connection", accepted);
  while (quietTurns++ < 2 && performance.now() < giveUp) await nextTurn();
  server.off("connection", accepted);
}

/** Closes a server without dropping a request that a proxy has sent, since it will not send a POST twice. */
export async function drain(server: Server): Promise<void> {
  await acceptQueued(server);
  const linger = setTimeout(() => server.closeIdleConnections(), LINGER_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  // The HTTP server's own `close` would drop the idle connections at once.
  const { close } = process.getBuiltinModule("node:net").Server.prototype;
  await new Promise((closed) => close.call(server, closed));
  clearTimeout(linger);
  clearTimeout(deadline);
}
