import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { kindOf, observeInstances } from "../../runtime/serve/discovery.ts";
import { ROOT } from "../support/commands.ts";
import { expectClean, post, startCall } from "./calls.ts";

const load = (name) => import(join(ROOT, "examples", name));

beforeAll(() => {
  const env = {
    SWML_BASIC_AUTH_USER: "user",
    SWML_BASIC_AUTH_PASSWORD: "secret",
    SIGNALWIRE_LOG_LEVEL: "off",
  };
  const search = { GOOGLE_SEARCH_API_KEY: "key", GOOGLE_SEARCH_ENGINE_ID: "engine" };
  for (const [name, value] of Object.entries({ ...env, ...search })) vi.stubEnv(name, value);
  return observeInstances(() => {});
});
afterAll(() => vi.unstubAllEnvs());

it.each(readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".ts")))(
  "%s starts, and serves clean documents",
  async (name) => {
    const target = Object.values(await load(name)).find(kindOf);
    await target.ready();
    for (const service of target.getAgents?.() ?? [target])
      expectClean(await (await post(target, service.getRoute(), {})).json());
  },
);

it.each([
  ["simple-agent.ts", "/", "get_order", { number: 1001 }, "on its way"],
  ["lambda.ts", "/", "get_hours", { day: "weekend" }, "ten to two"],
  ["multi-tenant.ts", "/?tenant=taller", "front_desk", {}, "+15555550102"],
  ["complete.ts", "/agent", "transfer_to_billing", {}, "sip:billing@example.com"],
  ["complete.ts", "/agent", "calculate", { expression: "6 * 7" }, "42"],
])("%s at %s answers %s", async (name, address, tool, args, expected) => {
  const { call } = await startCall((await load(name)).agent, address);
  expect(JSON.stringify(await call(tool, args))).toContain(expected);
});
