import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { AgentBase, createNodeHandler } from "../../runtime/index.ts";
import { closedPortUrl, localApi } from "../datamap/local-api.ts";
import { AGENT, failure, printed, renderedAi, swaigTest } from "./run.ts";

async function seenByCallback(line, ...more) {
  return JSON.parse((await renderedAi([...line.split(" "), ...more])).global_data.seen);
}

describe("--dump-swml", () => {
  it("prints only JSON, however much the agent logs", async () => {
    const quiet = await swaigTest([AGENT, "--dump-swml", "--raw"]);
    expect([quiet.stdout.split("\n").length, quiet.stderr]).toEqual([2, ""]);
    const verbose = await swaigTest([AGENT, "--dump-swml", "--verbose"]);
    expect(verbose.stdout).toBe(`${JSON.stringify(JSON.parse(verbose.stdout), undefined, 2)}\n`);
    expect(verbose.stderr).toMatch(/noise on stdout.*noise in the callback.*"call_state": "created"/s);
  });

  it("describes the call by its flags", async () => {
    const { body } = await seenByCallback(
      "--call-type sip --call-direction outbound --call-state answered --call-id c --project-id p --space-id s " +
        "--from-number +15555550111 --to-extension sip:desk@pbx.example.com",
    );
    expect(body.call).toMatchObject({
      type: "sip",
      direction: "outbound",
      call_state: "answered",
      call_id: "c",
      project_id: "p",
      space_id: "s",
      from: "+15555550111",
      sip_data: { sip_to_user: "desk" },
    });
  });

  it("applies variables, then overrides", async () => {
    const { body, query } = await seenByCallback(
      '--user-vars {"a":1,"b":1} --query-params {"q":"x","n":2} --override call.state=ringing --override call.limit=60 ' +
        '--override call.to=100 --override call.headers.0.value=Mine --override-json vars.userVariables.b={"c":[true]}',
    );
    expect(query).toEqual({ q: "x", n: "2" });
    expect(body.vars.userVariables).toEqual({ a: 1, b: { c: [true] }, q: "x", n: 2 });
    expect(body.call).toMatchObject({
      type: "webrtc",
      call_state: "ringing",
      limit: 60,
      to: "100",
      headers: [{ value: "Mine" }],
    });
  });

  it.each(["GET", "post"])("shows the callback a mock %s request", async (method) => {
    const line = `--method ${method} --body {"extra":1} --header X-Id=7 --header Content-Type=text/plain --header`;
    expect(await seenByCallback(line, "Authorization=Bearer a=b")).toMatchObject({
      body: { extra: 1 },
      headers: { "x-id": "7", "content-type": "text/plain", authorization: "Bearer a=b" },
    });
  });
});

describe("--list-tools", () => {
  it("shows each kind and every constraint, and no credential", async () => {
    const { stdout } = await swaigTest([AGENT, "--list-tools", "--verbose"]);
    expect(stdout).toContain(
      [
        "  search - Search (LOCAL webhook)",
        "    Parameters:",
        "      query (string [pattern: ^.{2,}$]) (required): What to look for",
        "      max_results (integer [min: 1, max: 10]) (default: 3)",
      ].join("\n"),
    );
    expect(stdout).toContain("tags (array [items: string [options: a, b, c]])");
    expect(stdout).toContain("filter (object)\n        city (string)");
    expect(stdout).toContain("(EXTERNAL webhook)\n    External URL: https://api.example.com/hook");
    expect(stdout).toMatch(/weather - Weather \(DataMap.*Config: .*"data_map"/s);
    expect(stdout).not.toContain("-secret");
  });

  it("gives JSON with --raw", async () => {
    expect((await printed([AGENT, "--list-tools", "--raw"])).at(-1)).toMatchObject({
      name: "weather",
      kind: "datamap",
    });
  });
});

describe("--url", () => {
  it("dumps, lists and calls a running agent", async () => {
    const agent = new AgentBase({ route: "/live", authUser: "u", authPassword: "p@ss", logLevel: "off" });
    const parameters = { properties: { n: { type: "integer" } } };
    agent.setPromptText("Hi").defineTool("double", "Double", parameters, ({ n }) => String(n * 2));
    const server = createServer(createNodeHandler(agent));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const url = `http://u:p%40ss@127.0.0.1:${server.address().port}/live`;

    expect((await printed(["--url", url, "--dump-swml"])).sections.main[1].ai.prompt.text).toBe("Hi");
    const listing = await swaigTest(["--url", url, "--verbose", "--list-tools"]);
    expect(listing).toMatchObject({ stdout: expect.stringContaining("double - Double (LOCAL") });
    expect(listing.stderr).toMatch(/^POST http:\/\/127.*Response status: 200/s);
    expect(await printed(["--exec", "double", "--param", "n=4", "--url", url, "--method", "GET"])).toEqual({
      response: "8",
    });
    expect(await swaigTest(["--url", url.replace("p%40ss", "x")])).toMatchObject(failure(1, /401.*password/));
  });

  it("says when nothing listens, or something else does", async () => {
    expect(await swaigTest(["--url", await closedPortUrl()])).toMatchObject(
      failure(1, /connection was refused/),
    );
    expect(await swaigTest(["--url", (await localApi()).url])).toMatchObject(
      failure(1, /not answer with a SWML/),
    );
  });
});
