import { expect } from "vitest";
import { runCommand } from "../support/commands.ts";

export const AGENT = "test/swaig-test/fixtures/agent.mjs";

export function swaigTest(args, options = {}) {
  // Extra certificates only slow the start.
  return runCommand("swaig-test", args, {
    ...options,
    env: { NODE_EXTRA_CA_CERTS: undefined, ...options.env },
  });
}

/** The JSON that a successful run prints. */
export async function printed(args, options) {
  const { code, stdout, stderr } = await swaigTest(args, options);
  expect({ code, stderr: code === 0 ? "" : stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

/** What one of the fixture's tools echoes. */
export async function echoed(args, options) {
  return JSON.parse((await printed([AGENT, ...args], options)).response);
}

export async function renderedAi(args, options) {
  return (await printed([AGENT, "--dump-swml", ...args], options)).sections.main[1].ai;
}

/** A failed run, which has no stack trace. */
export function failure(code, message) {
  const stderr = expect.toSatisfy(
    (text) => text.search(message) >= 0 && !/ {4}at /.test(text),
    `has ${message}`,
  );
  return { code, stderr };
}
