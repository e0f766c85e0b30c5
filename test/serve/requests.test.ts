import { createHash, createHmac } from "node:crypto";
import { describe, expect, it, vi } from "vitest";
import { AgentServer } from "../../runtime/index.ts";
import { createLog } from "../../runtime/serve/log.ts";
import { AUTH, basic, loggingAgent, newAgent, ORIGIN, post, startCall, toolCall } from "../agent/calls.ts";

const get = (target, path, headers = {}, method = "GET") =>
  target.fetch(new Request(ORIGIN + path, { headers, method }));
const withTool = (agent) => agent.defineTool("t", "T", {}, () => "ran");

describe("routes", () => {
  it.each(["/a", "/a/", "/a/debug", "/a/swaig/", "/a/post_prompt", "/a/sip"])(
    "serves the document at %s",
    async (path) => {
      const reply = await get(newAgent({ route: "/a" }), path, { authorization: AUTH });
      expect([(await reply.json()).version, reply.headers.get("cache-control")]).toEqual([
        "1.0.0",
        "no-store",
      ]);
    },
  );

  it("answers probes without credentials", async () => {
    const agent = newAgent({ name: "desk", route: "/a" });
    expect(await (await get(agent, "/health")).json()).toEqual({ status: "healthy", agent: "desk" });
    expect(await (await get(agent, "/ready")).json()).toEqual({ status: "ready" });
  });

  it.each([
    ["/ab", "GET", 404],
    ["/a/other", "GET", 404],
    ["/a/debug_events", "GET", 405],
    ["/a", "DELETE", 405],
  ])("answers %s by %s with %i", async (path, method, status) => {
    expect((await get(newAgent({ route: "/a" }), path, { authorization: AUTH }, method)).status).toBe(status);
  });

  it.each([
    ["{", {}, 400],
    ["null", {}, 400],
    ["[]", {}, 400],
    ["{}", {}, 400],
    ['{"function":"a b"}', {}, 400],
    ["a=1", { "content-type": "text/plain" }, 415],
    [`"${"x".repeat(100)}"`, {}, 413],
  ])("refuses the body %s", async (body, headers, status) => {
    const reply = await post(newAgent({ maxBodyBytes: 100 }), "/swaig", body, headers);
    expect([reply.status, await reply.json()]).toEqual([status, { error: expect.any(String) }]);
  });

  it("stops reading an endless body at the limit", async () => {
    let chunks = 0;
    const body = new ReadableStream({
      pull: (stream) => (chunks++, stream.enqueue(new Uint8Array(2 ** 20))),
    });
    const reply = await newAgent().fetch(
      new Request(ORIGIN, { method: "POST", body, duplex: "half", headers: { authorization: AUTH } }),
    );
    expect([reply.status, chunks < 14]).toEqual([413, true]);
  });
});

describe("credentials", () => {
  it.each([undefined, "Basic", "Bearer x", basic("user", "secreT"), basic("user", "secret "), basic("", "")])(
    "refuses %s",
    async (authorization) => {
      const reply = await get(newAgent(), "/", authorization ? { authorization } : {});
      expect([reply.status, reply.headers.get("www-authenticate")]).toEqual([
        401,
        expect.stringMatching(/^Basic/),
      ]);
    },
  );

  it.each(["p@ss/w#rd", 'a:b"\\ é${x}%41'])(
    "gives URLs that work with the password %s",
    async (authPassword) => {
      const agent = withTool(newAgent({ authPassword }));
      const { call } = await startCall(agent, "/", "call-1", { authorization: basic("user", authPassword) });
      expect(await call("t")).toEqual({ response: "ran" });
    },
  );
});

describe("the webhook URL", () => {
  const baseOf = async (agent, headers) =>
    (await startCall(agent, "http://inner:3000/", "c", headers)).url.split("/swaig")[0];

  it("follows the forwarded host for that request only", async () => {
    const agent = withTool(newAgent());
    expect(
      await baseOf(agent, { "x-forwarded-host": "a.example, proxy", "x-forwarded-proto": "https" }),
    ).toBe("https://user:secret@a.example");
    expect(await baseOf(agent, { forwarded: 'for=x;Host="b.example:8443";proto=https' })).toBe(
      "https://user:secret@b.example:8443",
    );
    expect(await baseOf(agent, {})).toBe("http://user:secret@inner:3000");
  });

  it("prefers SWML_PROXY_URL_BASE", async () => {
    const agent = withTool(newAgent({ envProvider: { SWML_PROXY_URL_BASE: "https://p.example/v" } }));
    expect(await baseOf(agent, { "x-forwarded-host": "a.example" })).toBe("https://user:secret@p.example/v");
  });

  it.each([
    { "x-forwarded-host": "${envs.key}.example" },
    { "x-forwarded-host": 'a"b' },
    { "x-forwarded-host": "a/b" },
    { "x-forwarded-proto": "file" },
  ])("is never made from %j", async (headers) =>
    expect((await post(newAgent(), "/", {}, headers)).status).toBe(400),
  );
});

describe("signatures", () => {
  const signingKey = "test-signing-key";
  const body = '{"call":{"call_id":"c-1"},"vars":{}}';
  const SHA1 = { "X-SignalWire-Signature": "c31db5aa48e57028c6ea0238aa2ee052e8b148cf" };
  const SHA256 = {
    "X-SignalWire-SHA256-Signature": "6b2ac3188816222f73cf815e92b558386fa4ccb90ef0033cf52592c642403645",
  };
  const WRONG = { "X-SignalWire-Signature": "0".repeat(40) };
  const signed = (options = {}) => withTool(newAgent({ signingKey, route: "/support", ...options }));
  const sign = (text, encoding = "hex") => ({
    "X-SignalWire-Signature": createHmac("sha1", signingKey).update(text).digest(encoding),
  });

  it.each([
    [SHA1, 200],
    [SHA256, 200],
    [{ ...SHA1, ...SHA256 }, 200],
    [{ ...WRONG, ...SHA256 }, 403],
    [WRONG, 403],
    [{}, 403],
  ])("answers a fetch signed %j with %i", async (headers, status) => {
    expect((await post(signed(), "/support?tenant=acme", body, headers)).status).toBe(status);
  });

  it("refuses another body, another query, and every unsigned way to a document", async () => {
    const replies = await Promise.all([
      post(signed(), "/support?tenant=acme", `${body} `, SHA1),
      post(signed(), "/support?tenant=rival", body, SHA1),
      post(signed(), "/support/swaig", { action: "get_signature" }),
      get(signed(), "/support/swaig", { authorization: AUTH }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  });

  it("takes a callback unsigned, but not wrongly signed", async () => {
    const document = await (await post(signed(), "/support?tenant=acme", body, SHA1)).json();
    const url = document.sections.main[1].ai.SWAIG.defaults.web_hook_url;
    expect(await (await post(signed(), url, toolCall("t", {}, "c-1"))).json()).toEqual({ response: "ran" });
    expect((await post(signed(), url, toolCall("t", {}, "c-1"), WRONG)).status).toBe(403);
  });

  it("accepts a URL signed with its credentials, or typed without a path", async () => {
    expect(
      (await post(signed(), "/support", body, sign(`https://user:secret@agent.example.com/support${body}`)))
        .status,
    ).toBe(200);
    expect((await post(signed({ route: "/" }), "/", body, sign(ORIGIN + body))).status).toBe(200);
  });

  it("validates form webhooks, and those that carry the body's hash", () => {
    const form = "To=%2B15550002222&From=%2B15550001111&CallSid=CA1";
    const request = new Request(`${ORIGIN}/status`, {
      headers: { "X-Twilio-Signature": "auKe/vOUgQ5b2JvOMjMY4CYP/jY=" },
    });
    expect([
      signed().validateWebhook(request, form),
      signed().validateWebhook(request, `${form}2`),
      newAgent().validateWebhook(request, form),
    ]).toEqual([true, false, false]);
    const url = `${ORIGIN}/status?bodySHA256=${createHash("sha256").update(body).digest("hex")}`;
    const hashed = new Request(url, { headers: sign(url, "base64") });
    expect([signed().validateWebhook(hashed, body), signed().validateWebhook(hashed, "{}")]).toEqual([
      true,
      false,
    ]);
  });

  it("accepts a request through a tunnel once told of it, and otherwise logs what to set", async () => {
    const headers = { ...SHA1, "x-forwarded-host": "agent.example.com", "x-forwarded-proto": "https" };
    const tunnelled = async (agent) =>
      (await post(agent, "http://localhost:3000/support?tenant=acme", body, headers)).status;
    expect(await tunnelled(signed({ trustProxyForSignature: true }))).toBe(200);
    expect(await tunnelled(signed({ envProvider: { SWML_PROXY_URL_BASE: ORIGIN } }))).toBe(200);
    const { agent, logs } = loggingAgent({ signingKey, route: "/support" });
    expect(await tunnelled(agent)).toBe(403);
    expect(logs[0]).toMatchObject({
      checked_url: "http://localhost:3000/support?tenant=acme",
      hint: expect.stringContaining("SWML_PROXY_URL_BASE"),
    });
  });
});

describe("the log", () => {
  it("writes one line an entry, without secrets", () => {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    const log = createLog("desk", {});
    log("debug", "hidden");
    log("warn", "seen", {
      call_id: "a\nb\u2028c\u001b",
      url: "https://u:pw@h/x?a=1&__token=9.abc",
      data: { api_key: "k9" },
    });
    const lines = write.mock.calls.map(([line]) => line);
    write.mockRestore();
    expect(lines).toEqual([expect.stringMatching(/^[ -~]+\n$/)]);
    expect(JSON.parse(lines[0])).toMatchObject({
      call_id: "a\nb\u2028c\u001b",
      url: "https://***@h/x?a=1&__token=***",
      data: { api_key: "***" },
    });
  });
});

describe("AgentServer", () => {
  function twoAgents() {
    const sales = withTool(newAgent({ name: "Sales Desk", route: "/sales" })).enableSipRouting();
    const europe = withTool(newAgent({ name: "europe", authPassword: "other" })).registerSipUsername("EU");
    return new AgentServer({ envProvider: {}, logLevel: "off" })
      .register(sales)
      .register(europe, "/sales/eu");
  }

  it("gives each agent its own route and credentials", async () => {
    const server = twoAgents();
    const { url, call } = await startCall(server, "/sales/eu", "call-1", {
      authorization: basic("user", "other"),
    });
    expect([url, await call("t")]).toEqual([
      expect.stringContaining("/sales/eu/swaig?"),
      { response: "ran" },
    ]);
    expect([
      (await post(server, "/sales/eu", {})).status,
      (await post(server, "/salesman", {})).status,
    ]).toEqual([401, 404]);
    expect(await (await get(server, "/health")).json()).toEqual({
      status: "ok",
      agents: 2,
      routes: ["/sales", "/sales/eu"],
    });
    expect(() => server.register(newAgent(), "sales/")).toThrow(/already registered/);
    expect((await post(server.unregister("/sales"), "/sales", {})).status).toBe(404);
  });

  it.each([
    ["/sales/sip?a={b}", "sip:eu@example.com", 307, "/sales/eu?a=%7Bb%7D"],
    ["/sip", "sip:SalesDesk@example.com", 307, "/sales"],
    ["/sales/sip", "sip:sales@example.com", 200, null],
    ["/sales/sip", "sip:nobody@example.com", 200, null],
    ["/sip", "tel:+15555550100", 404, null],
  ])("routes %s for %s", async (path, to, status, location) => {
    const reply = await post(twoAgents(), path, { call: { to } });
    expect([reply.status, reply.headers.get("location")]).toEqual([status, location]);
  });

  it("tells no stranger of its SIP usernames", async () => {
    const server = twoAgents();
    expect((await post(server, "/sip", { call: { to: "eu" } }, { authorization: "" })).status).toBe(401);
    expect([
      server.getAgent("/sales").isSipRoutingEnabled(),
      server.getAgent("/sales").getSipUsernames(),
    ]).toEqual([true, new Set(["salesdesk", "sales"])]);
  });
});
