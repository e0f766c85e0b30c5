/** Each platform's side of its handler: the event that it would make of a request, and what it does with the result. */
import type { ServerResponse } from "node:http";
import { isOn } from "../../serve/settings.ts";
import type { NodeRequest } from "../../serve/node-handler.ts";
import { createAzureHandler } from "../../serverless/azure.ts";
import { handleCgi } from "../../serverless/cgi.ts";
import { createCloudFunctionHandler } from "../../serverless/google.ts";
import { createLambdaHandler } from "../../serverless/lambda.ts";
import type { Host } from "../../testing/site.ts";
import { pathBelow, type Reply } from "../../testing/transport.ts";
import type { Platform } from "./invocation.ts";

const { env } = process;

async function* streamOf(body: string): AsyncIterable<Uint8Array> {
  yield Buffer.from(body);
}

function lambda(): Host {
  return {
    base: env.AWS_LAMBDA_FUNCTION_URL ?? "",
    connect:
      (agent, prefix) =>
      async ({ method, url, headers, body }) => {
        const result = await createLambdaHandler(agent)({
          rawPath: url.pathname,
          rawQueryString: url.search.slice(1),
          headers: { host: url.host, ...headers },
          body,
          isBase64Encoded: false,
          requestContext: { http: { method }, domainName: url.host, stage: prefix.slice(1) || "$default" },
        });
        return { status: result.statusCode, headers: result.headers, text: result.body };
      },
  };
}

function cgiReply(output: string): Reply {
  const end = output.indexOf("\r\n\r\n");
  const lines = output.slice(0, end).split("\r\n");
  const fields = lines.map((line) => [
    line.slice(0, line.indexOf(":")).toLowerCase(),
    line.replace(/^.*?: /, ""),
  ]);
  const headers: Record<string, string> = Object.fromEntries(fields);
  return { status: Number.parseInt(headers.status ?? "200", 10), headers, text: output.slice(end + 4) };
}

function cgi(): Host {
  return {
    base: `${isOn(env.HTTPS) ? "https" : "http"}://${env.HTTP_HOST}${env.SCRIPT_NAME}`,
    connect:
      (agent, prefix) =>
      async ({ method, url, headers, body }) => {
        const fields = Object.entries(headers).map(([name, value]) => [
          `HTTP_${name.toUpperCase().replaceAll("-", "_")}`,
          value,
        ]);
        const request = {
          HTTPS: env.HTTPS,
          HTTP_HOST: url.host,
          SCRIPT_NAME: prefix,
          REQUEST_METHOD: method,
          PATH_INFO: pathBelow(url, prefix),
          QUERY_STRING: url.search.slice(1),
          CONTENT_TYPE: headers["content-type"],
          CONTENT_LENGTH: String(Buffer.byteLength(body)),
          ...Object.fromEntries(fields),
        };
        let output = "";
        await handleCgi(agent, {
          env: request,
          stdin: streamOf(body),
          stdout: { write: (text) => (output += text) },
        });
        return cgiReply(output);
      },
  };
}

function cloudFunction(): Host {
  return {
    base: `https://${env.GOOGLE_CLOUD_REGION}-${env.GOOGLE_CLOUD_PROJECT}.cloudfunctions.net/${env.K_SERVICE}`,
    connect:
      (agent, prefix) =>
      async ({ method, url, headers, body }) => {
        const { IncomingMessage } = process.getBuiltinModule("node:http");
        const { Socket } = process.getBuiltinModule("node:net");
        const request: NodeRequest = Object.assign(new IncomingMessage(new Socket()), {
          method,
          url: pathBelow(url, prefix) + url.search,
          headers: { host: url.host, "x-forwarded-proto": "https", ...headers },
          rawBody: Buffer.from(body),
        });
        const reply: Reply = { status: 0, headers: {}, text: "" };
        const response = {
          writeHead(status: number, fields: string[]) {
            const pairs = fields.flatMap((name, index) =>
              index % 2 === 0 ? [[name, fields[index + 1]]] : [],
            );
            Object.assign(reply, { status, headers: Object.fromEntries(pairs) });
            return { end: (content: string | Buffer) => (reply.text = String(content)) };
          },
        };
        await createCloudFunctionHandler(agent)(request, response as unknown as ServerResponse);
        return reply;
      },
  };
}

function azureFunction(): Host {
  const functionName = env.AZURE_FUNCTION_NAME ?? "";
  return {
    base: `https://${env.WEBSITE_SITE_NAME}.azurewebsites.net/api/${functionName}`,
    connect:
      (agent) =>
      async ({ method, url, headers, body }) => {
        const request = { method, url: url.href, headers: Object.entries(headers), body: streamOf(body) };
        const result = await createAzureHandler(agent)(request, { functionName });
        return { status: result.status, headers: result.headers, text: result.body };
      },
  };
}

const HOSTS: Record<Platform, () => Host> = {
  lambda,
  cgi,
  cloud_function: cloudFunction,
  azure_function: azureFunction,
};

/** The platform as the environment now describes it. */
export function hostOf(platform: Platform): Host {
  const host = HOSTS[platform]();
  if (!URL.canParse(host.base)) throw new Error(`The ${platform} settings do not make a URL: ${host.base}`);
  return host;
}
