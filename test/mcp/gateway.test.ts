import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { gatewayConfig } from "../../runtime/mcp/index.ts";
import { configWith, expectEnded, isRunning, startGateway, TOKEN, UNRULY } from "./servers.ts";

it("gives each call its own server for each service, and ends them all together", async () => {
  const { send, call, number } = await startGateway();
  expect([await number("a", "count"), await number("a", "count"), await number("b", "count")]).toEqual([
    1, 2, 1,
  ]);
  expect((await call("a", "echo", { arguments: { message: "hi" } }, "everything")).body).toEqual({
    session_id: "a",
    service: "everything",
    tool: "echo",
    result: "Echo: hi",
    is_error: false,
  });
  expect((await call("a", "fail")).body).toMatchObject({ result: "No such order", is_error: true });
  expect((await send("GET", "/sessions")).body.a).toMatchObject({
    services: ["unruly", "everything"],
    timeout: 300,
  });

  const [a, b] = [await number("a", "pid"), await number("b", "pid")];
  expect((await send("DELETE", "/sessions/a")).status).toBe(200);
  expect([a, b].map(isRunning)).toEqual([false, true]);
  expect((await send("DELETE", "/sessions/a")).status).toBe(404);
});

it("starts one server for first calls that arrive together", async () => {
  const { number } = await startGateway({ services: { unruly: { command: UNRULY, keep_warm: true } } });
  const pids = await Promise.all(["a", "a", "a", "b"].map((session) => number(session, "pid")));
  expect(new Set(pids).size).toBe(2);
});

it("needs credentials everywhere but on /health", async () => {
  const { send } = await startGateway({ server: { auth_user: "me", auth_password: "p@ss" } });
  const status = async (path, header) => (await send("GET", path, undefined, header)).status;
  expect(await status("/health", "")).toBe(200);
  expect(await status("/services", `Basic ${btoa("me:p@ss")}`)).toBe(200);
  for (const header of [
    "",
    "Bearer ",
    `Bearer ${TOKEN}x`,
    `Basic ${btoa("me:")}`,
    `Basic ${btoa("admin:changeme")}`,
  ]) {
    expect(await status("/sessions", header)).toBe(401);
  }
});

it("expires an idle session, but not one that is waiting for its tool", async () => {
  const { send, call } = await startGateway();
  const busy = call("a", "slow", { timeout: 0.1, request_timeout: 1 });
  const pid = Number((await call("a", "pid", { timeout: 0.1 })).body.result);
  expect((await busy).body).toEqual({ error: "The unruly service did not answer in time." });
  await expectEnded(pid);
  expect((await send("GET", "/sessions")).body).toEqual({});
});

it("refuses sessions and requests past its limits, which strangers cannot use up", async () => {
  const { send, call } = await startGateway({
    session: { max_sessions_per_service: 1 },
    rate_limiting: { call_limit: "3 per hour" },
  });
  await send("POST", "/services/unruly/call", {}, "Bearer wrong");
  const replies = [
    await call("a", "pid"),
    await call("b", "pid"),
    await call("a", "pid"),
    await call("a", "pid"),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 503, 200, 429]);
  expect(Number(replies[3].headers.get("retry-after"))).toBeGreaterThan(3000);
});

it("lets a busy line through by default", async () => {
  const { number } = await startGateway();
  for (let count = 1; count <= 300; count++) expect(await number("a", "count")).toBe(count);
});

it("refuses bad requests", async () => {
  const { send, call } = await startGateway();
  const replies = [
    await send("POST", "/services/unruly/call", "null"),
    await send("POST", "/services/unruly/call", "{"),
    await call("a b", "pid"),
    await call("a", "pid", { arguments: [] }),
    await call("a", "pid", { timeout: 3601 }),
    await call("a", "no_such_tool"),
    await call("a", "pid", {}, "constructor"),
    await send("GET", "/services/unruly/call"),
    await call("a", "pid", { padding: "x".repeat(11 << 20) }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400, 400, 404, 405, 413]);
});

it("hands a server only the variables named for it, and a folder that goes with it", async () => {
  const unruly = { command: [...UNRULY, "${KEY}"], env: { API_KEY: "${KEY}", MODE: "${MODE|test}" } };
  const services = { unruly, off: { command: ["${UNSET}"], enabled: "false" } };
  const { send, call } = await startGateway({ services }, { KEY: 'se"cret', OTHER: "x" });
  const seen = JSON.parse((await call("a", "env")).body.result);
  expect(seen).toMatchObject({ API_KEY: 'se"cret', MODE: "test", argv: ['se"cret'] });
  expect(seen.OTHER).toBeUndefined();
  expect((await send("GET", "/services")).body).toEqual({
    unruly: { description: "", enabled: true, command: unruly.command },
  });
  expect(existsSync(seen.TMPDIR)).toBe(true);
  await send("DELETE", "/sessions/a");
  expect(existsSync(seen.TMPDIR)).toBe(false);
});

it.each([
  [{ server: { auth_token: "${TOKEN|}" } }, "There is no default"],
  [{ server: { auth_password: "${PASSWORD|changeme}" } }, "everyone knows"],
  [{ server: { auth_token: "${TOKEN}" } }, "server.auth_token needs the environment variable TOKEN"],
  [{ server: { prot: 1 } }, 'server.prot is not a setting. Did you mean "port"?'],
  [{ services: { a: { command: "npx a" } } }, "services.a.command must be a list"],
  [{ session: { default_timeout: "soon" } }, "session.default_timeout must be a number"],
  [{ rate_limiting: { call_limit: "lots" } }, "rate_limiting.call_limit must read like"],
])("explains a bad configuration (%#)", (extra, message) => {
  expect(() => gatewayConfig(configWith(extra), {})).toThrow(message);
});
