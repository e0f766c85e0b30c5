import type { Server } from "node:http";

/** Longer than a tool's default timeout, and within the 30 s that most orchestrators allow. */
const GRACE_MS = 25_000;
/** How long an idle connection stays open for a request that is already on its way. */
const LINGER_MS = 250;
/** A turn of the event loop this short did no work. */
const IDLE_TURN_MS = 0.05;
/** How long no connection must have come. A proxy opens more just when a replica is slow, as on a signal. */
const QUIET_MS = 30;

/**
 * Closing a port resets the connections in its queue. This resolves at the end of an idle turn, when Node
 * has just found the queue empty.
 */
function quietMoment(server: Server): Promise<void> {
  const start = performance.now();
  let [lastTurn, lastConnection] = [start, start];
  const accepted = (): void => void (lastConnection = performance.now());
  server.on("connection", accepted);
  return new Promise((resolve) => {
    setImmediate(function check(): void {
      const now = performance.now();
      const isQuiet = now - lastTurn < IDLE_TURN_MS && now - lastConnection > QUIET_MS;
      lastTurn = now;
      if (!isQuiet && now - start < LINGER_MS) return void setImmediate(check);
      server.off("connection", accepted);
      resolve();
    });
  });
}

/** Closes a server without dropping a request that a proxy has sent, since it will not send a POST twice. */
export async function drain(server: Server): Promise<void> {
  // The HTTP server's own `close` would drop the idle connections at once.
  const { close } = process.getBuiltinModule("node:net").Server.prototype;
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await quietMoment(server);
  const closed = new Promise((resolve) => close.call(server, resolve));
  const linger = setTimeout(() => server.closeIdleConnections(), LINGER_MS);
  await closed;
  clearTimeout(linger);
  clearTimeout(deadline);
}
