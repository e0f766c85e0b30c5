import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { get } from "node:https";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { serve as serveWithHono } from "@hono/node-server";
import express from "express";
import { describe, expect, it, onTestFinished } from "vitest";
import { createNodeHandler } from "../../runtime/index.ts";
import { aiIn, AUTH, network, newAgent, post, startCall, toolCall } from "../agent/calls.ts";
import { scratchFolder, scratchProject } from "../support/commands.ts";
import { describeIf } from "../support/needs.ts";

const LOCAL = { host: "127.0.0.1", port: 0 };

async function serve(agent) {
  await agent.serve();
  onTestFinished(() => agent.stop());
  return agent.getApp().address().port;
}

describe("the Node server", () => {
  it.each([
    ["announced", { "content-length": 2 ** 30 }],
    ["chunked", {}],
  ])("refuses a large body that is %s before it has all come", async (_title, headers) => {
    const port = await serve(newAgent({ ...LOCAL, maxBodyBytes: 1000 }));
    const sending = request({
      host: LOCAL.host,
      port,
      method: "POST",
      headers: { authorization: AUTH, ...headers },
    });
    sending.write("x".repeat(2000));
    const [response] = await once(sending, "response");
    sending.destroy();
    expect(response.statusCode).toBe(413);
  });

  it("sends text outside ASCII whole", async () => {
    const port = await serve(
      newAgent(LOCAL)
        .setPromptText("¡Hola! 你好 🙂")
        .onSummary(() => {}),
    );
    expect((await startCall(network, `http://127.0.0.1:${port}`)).ai.prompt.text).toBe("¡Hola! 你好 🙂");
  });

  it("says why it cannot start", async () => {
    const port = await serve(newAgent(LOCAL));
    await expect(newAgent({ ...LOCAL, port }).serve()).rejects.toThrow(/in use/);
    await expect(newAgent({ ...LOCAL, envProvider: { PORT: "http" } }).serve()).rejects.toThrow(/PORT/);
    await expect(newAgent({ ...LOCAL, envProvider: { SWML_SSL_ENABLED: "true" } }).serve()).rejects.toThrow(
      /SWML_SSL_CERT_PATH/,
    );
  });
});

describeIf(spawnSync("openssl", ["version"]).status === 0, "openssl", "TLS", () => {
  it("serves with the certificate, and names the domain in its URLs", async () => {
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratchFolder(), name));
    const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=agent.test".split(
      " ",
    );
    execFileSync("openssl", [...flags, "-out", cert, "-keyout", key], { stdio: "ignore" });
    const envProvider = {
      SWML_SSL_ENABLED: "true",
      SWML_SSL_CERT_PATH: cert,
      SWML_SSL_KEY_PATH: key,
      SWML_DOMAIN: "agent.test",
    };
    const port = await serve(newAgent({ ...LOCAL, envProvider }).onSummary(() => {}));
    const options = {
      host: LOCAL.host,
      port,
      servername: "agent.test",
      ca: readFileSync(cert),
      headers: { authorization: AUTH },
    };
    const [response] = await once(get(options), "response");
    expect(aiIn(await json(response)).post_prompt_url).toContain(
      `https://user:secret@agent.test:${port}/post_prompt?`,
    );
  });
});

describe("in Express", () => {
  it.each([
    ["before a body parser", []],
    ["after one", [express.json()]],
  ])("works under a mount point, %s", async (_title, parsers) => {
    const agent = newAgent().defineTool("t", "T", {}, () => "ran");
    const app = express().use("/voice", ...parsers, createNodeHandler(agent));
    const server = app
      .get("/voice/about", (_request, response) => response.send("ours"))
      .listen(0, LOCAL.host);
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const base = `http://127.0.0.1:${server.address().port}/voice`;
    expect(await (await startCall(network, base)).call("t")).toEqual({ response: "ran" });
    expect(await (await fetch(`${base}/about`)).text()).toBe("ours");
  });
});

it("hands agent.fetch to Hono's server", async () => {
  const agent = newAgent().defineTool("t", "T", {}, () => "ran");
  const { Request, Response } = globalThis;
  // It replaces these two with faster ones of its own.
  const server = serveWithHono({ fetch: agent.fetch, hostname: LOCAL.host, port: 0 });
  onTestFinished(() => {
    Object.defineProperties(globalThis, { Request: { value: Request }, Response: { value: Response } });
    server.close();
  });
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const reply = await fetch(url, { headers: { authorization: AUTH } });
  expect(aiIn(await reply.json()).SWAIG.functions).toMatchObject([{ function: "t" }]);
});

describe("the built package, in processes of its own", () => {
  const PROGRAM = `
    import { AgentBase } from "swmlkit";
    setInterval(() => {}, 1000);
    const slow = () => new Promise((done) => (console.log("started"), setTimeout(done, 200, "finished")));
    new AgentBase({ host: "127.0.0.1" })
      .setDynamicConfigCallback(({ tenant }, _body, _headers, view) => view.defineTool("whoami", "W", {}, () => tenant))
      .defineTool("slow", "S", {}, slow)
      .onSummary((summary) => console.log(summary))
      .run();`;

  async function replica() {
    const env = { PORT: "0", SWML_BASIC_AUTH_USER: "user", SWML_BASIC_AUTH_PASSWORD: "secret" };
    const child = spawn(process.execPath, [join(scratchProject({ "agent.mjs": PROGRAM }), "agent.mjs")], {
      env,
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [line] = await once(createInterface(child.stderr), "line");
    const { url } = JSON.parse(line);
    const printed = once(createInterface(child.stdout), "line");
    return { child, url, printed, moved: (address) => address.replace(/@[^/]+/, `@${new URL(url).host}`) };
  }

  it("continues a call on another process, and after a restart", async () => {
    const [first, second] = await Promise.all([replica(), replica()]);
    const { ai, url } = await startCall(network, `${first.url}?tenant=acme`);
    first.child.kill("SIGKILL");
    for (const { moved, printed } of [second, await replica()]) {
      expect(await (await post(network, moved(url), toolCall("whoami"))).json()).toEqual({
        response: "acme",
      });
      await post(network, moved(ai.post_prompt_url), {
        call_id: "call-1",
        post_prompt_data: { raw: "Fine" },
      });
      expect(await printed).toEqual(["Fine"]);
    }
  });

  it("finishes a tool call after SIGTERM, then exits", async () => {
    const { child, url, printed } = await replica();
    const result = (await startCall(network, url)).call("slow");
    await printed;
    const exit = once(child, "exit");
    child.kill("SIGTERM");
    expect([await result, await exit]).toEqual([{ response: "finished" }, [0, null]]);
  });
});
