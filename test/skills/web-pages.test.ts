import { describe, expect, it } from "vitest";
import { isPublicAddress } from "../../runtime/skills/web-search/public-address.ts";
import { agentWith, json, type Reply, standIn } from "./stand-in.ts";

const page =
  (body: string | Buffer, type = "text/html"): Reply =>
  (response) =>
    response.writeHead(200, { "content-type": type }).end(body);

/** Every name resolves to our own server, and only `open.test` may be read there. */
async function search(reply: Reply, hosts = ["open.test"], params = {}) {
  const site = await standIn(reply);
  const results = hosts.map((host) => ({
    title: "Shop",
    url: `http://${host}:${site.port}/`,
    content: "The summary",
  }));
  const { call, log } = agentWith("web_search", {
    provider: "searxng",
    base_url: (await standIn(json({ results }))).url,
    num_results: 10,
    resolver: async () => ["127.0.0.1"],
    allow_private_hosts: ["open.test"],
    per_page_timeout: 60,
    timeout: 60,
    ...params,
  });
  return {
    response: await call("web_search", { query: "opening hours" }),
    requests: site.requests,
    log: log(),
  };
}

describe("web_search reads pages", () => {
  it("keeps the part that answers, without scripts or menus", async () => {
    const filler = Array.from({ length: 500 }, (_, n) => `<p>Filler paragraph number ${n}.</p>`).join("");
    const html = `<nav>Menu</nav><script>hours()</script>${filler}<h2>Opening hours</h2><p>Nine &amp; six, café</p>${filler}`;
    const { response } = await search(page(Buffer.from(html, "latin1"), "text/html; charset=ISO-8859-1"));
    expect(response).toContain("## Opening hours\nNine & six, café");
    expect(response).not.toMatch(/Menu|hours\(\)/);
    expect(response.length).toBeLessThan(2200);
  });

  it("stops reading an endless page", async () => {
    const { response } = await search((reply) => {
      reply.writeHead(200, { "content-type": "text/html" }).write("<p>Opening hours vary</p>");
      const more = () => !reply.destroyed && reply.write("<div>".repeat(10_000), more);
      more();
    });
    expect(response).toContain("Opening hours vary");
  });

  it.each<[string, Reply, object]>([
    ["is too slow for its own limit", () => {}, { per_page_timeout: 0.1 }],
    [
      "is too slow for the deadline",
      (reply) => reply.writeHead(200, { "content-type": "text/html" }).write("<p>"),
      { overall_deadline: 1.5 },
    ],
    ["never resolves", page("Unread"), { per_page_timeout: 0.1, resolver: () => new Promise(() => {}) }],
    ["is not text", page("Unread", "application/pdf"), {}],
    ["is missing", json("Unread", 404), {}],
    ["redirects for ever", (reply) => reply.writeHead(302, { location: "/" }).end(), {}],
  ])("gives the summary of one that %s", async (_, reply, params) => {
    expect((await search(reply, undefined, params)).response).toMatch(/The summary$/);
  });
});

describe("web_search refuses a private address", () => {
  const LOOPBACK = ["inner.test", "127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"];

  it("in a result", async () => {
    const { response, requests, log } = await search(page("Private"), LOOPBACK);
    expect(requests).toEqual([]);
    expect(response).not.toContain("Private");
    expect(log.match(/its address is not public/g)).toHaveLength(LOOPBACK.length);
  });

  it.each(LOOPBACK)("in a redirect to %s", async (host) => {
    const { requests, log } = await search((reply, { socket }) =>
      reply.writeHead(302, { location: `http://${host}:${socket.localPort}/` }).end(),
    );
    expect(requests.map(({ url }) => url.hostname)).toEqual(["open.test"]);
    expect(log).toContain("its address is not public");
  });

  it("by its range", () => {
    const closed = [
      "10.1.2.3",
      "172.31.0.1",
      "192.168.0.1",
      "100.64.0.1",
      "::1",
      "fd00::1",
      "fe80::1",
      "2002:a00:1::",
      "word",
    ];
    expect(closed.filter(isPublicAddress)).toEqual([]);
    expect(["172.32.0.1", "100.128.0.1", "2a00::1"].every(isPublicAddress)).toBe(true);
  });
});
