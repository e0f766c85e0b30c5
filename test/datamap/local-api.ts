import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** An API on a loopback port that records its requests. `answer` gives `{ status, json, location }` or "hang". */
export async function localApi(answer = (_request) => ({ json: { ok: true } })) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const reply = answer(request);
    if (reply === "hang") return;
    const { status = 200, json = {}, location } = reply;
    response.writeHead(status, location ? { location } : {}).end(JSON.stringify(json));
  });
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: await listen(server), requests };
}

export async function closedPortUrl() {
  const server = createServer();
  const url = await listen(server);
  await once(server.close(), "close");
  return url;
}
