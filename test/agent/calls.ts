import { expect } from "vitest";
import { AgentBase } from "../../runtime/index.ts";
import { validate } from "../../runtime/validate/validate.ts";

export const ORIGIN = "https://agent.example.com";
export const basic = (user, password) => `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
export const AUTH = basic("user", "secret");
export const OPTIONS = {
  authUser: "user",
  authPassword: "secret",
  envProvider: {},
  logLevel: "off",
} as const;

export const newAgent = (options = {}) => new AgentBase({ ...OPTIONS, ...options });

/** An agent, and the entries that it logs. */
export function loggingAgent(options = {}) {
  const logs = [];
  return { logs, agent: newAgent({ logLevel: "debug", logger: (entry) => logs.push(entry), ...options }) };
}

/** Posts as the platform does: credentials in the URL become the Authorization header. */
export function post(target, address, body, headers = {}) {
  const url = new URL(address, ORIGIN);
  const authorization = url.username
    ? basic(decodeURIComponent(url.username), decodeURIComponent(url.password))
    : AUTH;
  url.username = url.password = "";
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const init = {
    method: "POST",
    headers: { authorization, "content-type": "application/json", ...headers },
    body: text,
  };
  return target.fetch(new Request(url, init));
}

/** Real sockets, for `post` and `startCall`. */
export const network = { fetch };

export const aiIn = (document) => document.sections.main.find((step) => step.ai).ai;

export function expectClean(document) {
  expect(validate(document).diagnostics).toEqual([]);
  return document;
}

export const stepsOf = (agent) => expectClean(agent.renderSwml(ORIGIN)).sections.main;
export const aiOf = (agent) => aiIn(expectClean(agent.renderSwml(ORIGIN)));

export const toolCall = (name, args = {}, call_id = "call-1") => ({
  function: name,
  call_id,
  argument: { parsed: [args], raw: JSON.stringify(args) },
});

export async function startCall(target, address = "/", callId = "call-1", headers = {}) {
  const response = await post(target, address, { call: { call_id: callId } }, headers);
  expect(response.status).toBe(200);
  const document = expectClean(await response.json());
  const ai = aiIn(document);
  const url = ai.SWAIG?.defaults?.web_hook_url;
  const call = async (name, args, on = target) => (await post(on, url, toolCall(name, args, callId))).json();
  return { document, ai, url, call };
}
