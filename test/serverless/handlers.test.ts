import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  AgentBase,
  AgentServer,
  createAzureHandler,
  createCloudFunctionHandler,
  createLambdaHandler,
} from "../../runtime/index.ts";
import { newAgent, post, startCall } from "../agent/calls.ts";
import { runNode, scratchProject } from "../support/commands.ts";

const tenantAgent = () =>
  newAgent({ route: "/desk" }).setDynamicConfigCallback(({ tenant }, _body, _headers, view) =>
    view.defineTool("whoami", "W", {}, () => tenant),
  );

/** Stands where the vendor's gateway does, with a new instance for each request. */
const gateway = (invoke) => ({
  fetch: async (request) =>
    invoke(new URL(request.url), Object.fromEntries(request.headers), await request.text()),
});

const lambda = (toEvent) =>
  gateway(async (url, headers, body) => {
    const result = await createLambdaHandler(tenantAgent())(toEvent(url, headers, body));
    return new Response(result.body, { status: result.statusCode, headers: result.headers });
  });

const lambdaV2 = (stage) =>
  lambda((url, headers, body) => ({
    version: "2.0",
    rawPath: url.pathname,
    rawQueryString: url.search.slice(1),
    headers,
    body: Buffer.from(body).toString("base64"),
    isBase64Encoded: true,
    requestContext: { http: { method: "POST" }, domainName: url.host, stage },
  }));

const lambdaV1 = lambda((url, { authorization }, body) => ({
  httpMethod: "POST",
  path: url.pathname.replace(/^\/prod/, ""),
  queryStringParameters: Object.fromEntries(url.searchParams),
  multiValueQueryStringParameters: null,
  headers: { Authorization: authorization },
  body,
  requestContext: { domainName: url.host, stage: "prod", path: url.pathname },
}));

const azure = gateway(async (url, headers, body) => {
  const result = await createAzureHandler(tenantAgent())(
    new Request(url, { method: "POST", headers, body }),
    { functionName: "voice" },
  );
  return new Response(result.body, result);
});

const google = gateway(async (url, headers, body) => {
  vi.stubEnv("K_SERVICE", "voice");
  const handler = createCloudFunctionHandler(tenantAgent());
  vi.unstubAllEnvs();
  const server = createServer(async (request, response) => {
    request.headers = { ...headers, host: url.host, "x-forwarded-proto": "https" };
    await handler(Object.assign(request, { rawBody: await buffer(request) }), response);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return fetch(
    `http://127.0.0.1:${server.address().port}${url.pathname.replace("/voice", "")}${url.search}`,
    { method: "POST", body },
  );
});

const cgi = gateway(async (url, headers, input) => {
  const program = `import { AgentBase } from "swmlkit";
    new AgentBase({ route: "/desk", authUser: "user", authPassword: "secret", logLevel: "debug" })
      .setDynamicConfigCallback(({ tenant }, _body, _headers, view) => view.defineTool("whoami", "W", {}, () => tenant)).run();`;
  const env = {
    GATEWAY_INTERFACE: "CGI/1.1",
    REQUEST_METHOD: "POST",
    HTTPS: "on",
    HTTP_HOST: url.host,
    HTTP_AUTHORIZATION: headers.authorization,
    SCRIPT_NAME: "/cgi-bin/agent",
    PATH_INFO: url.pathname.replace("/cgi-bin/agent", ""),
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: headers["content-type"],
    CONTENT_LENGTH: String(Buffer.byteLength(input)),
  };
  const { stdout } = await runNode([join(scratchProject({ "agent.mjs": program }), "agent.mjs")], {
    env,
    input,
  });
  const [, status, body] = /^Status: (\d+) \w+\r\n.*?\r\n\r\n(.*)$/s.exec(stdout);
  return new Response(body, { status: Number(status) });
});

describe.each([
  ["a Lambda function URL", lambdaV2("$default"), "abc.lambda-url.us-east-1.on.aws"],
  ["API Gateway v2 with a stage", lambdaV2("prod"), "abc.execute-api.us-east-1.amazonaws.com/prod"],
  ["API Gateway v1", lambdaV1, "abc.execute-api.us-east-1.amazonaws.com/prod"],
  ["API Gateway v1 on a custom domain", lambdaV1, "voice.example.com"],
  ["Azure Functions", azure, "app.azurewebsites.net/api/voice"],
  ["Cloud Functions", google, "us-central1-project.cloudfunctions.net/voice"],
  ["Cloud Functions on run.app", google, "abc.a.run.app"],
  ["CGI", cgi, "example.com/cgi-bin/agent"],
])("%s", (_title, host, base) => {
  it("serves a document whose tools can be called, and asks for credentials", async () => {
    const { url, call } = await startCall(host, `https://${base}/desk?tenant=caf%C3%A9+%26+co`);
    expect(url).toContain(`https://user:secret@${base}/desk/swaig?`);
    expect(await call("whoami")).toEqual({ response: "café & co" });
    expect((await post(host, `https://${base}/desk`, {}, { authorization: "none" })).status).toBe(401);
  });
});

it.each([createLambdaHandler, createAzureHandler, createCloudFunctionHandler])(
  "%o refuses to start without a password",
  (create) => {
    const agent = new AgentBase({ envProvider: {} });
    expect(() => create(agent)).toThrow(/SWML_BASIC_AUTH_PASSWORD.*each instance/);
    expect(() => create(new AgentServer().register(agent))).toThrow(/SWML_BASIC_AUTH_PASSWORD/);
  },
);

it("names an event that is not HTTP", async () => {
  await expect(createLambdaHandler(newAgent())({ Records: [] })).rejects.toThrow(/not an HTTP event/);
});
