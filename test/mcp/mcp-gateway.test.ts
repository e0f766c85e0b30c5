import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { ROOT, runCommand, scratchFolder } from "../support/commands.ts";
import { clientOf, configWith, expectEnded, isRunning } from "./servers.ts";

function launch(cwd) {
  const child = spawn(process.execPath, [join(ROOT, "dist/cli/mcp-gateway.js")], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

it.each(["SIGTERM", "SIGINT", "SIGKILL"])("leaves no process behind after %s", async (signal) => {
  const config = configWith({ session: { sandbox_dir: "sandbox" } });
  const gateway = launch(scratchFolder({ "config.json": JSON.stringify(config) }));
  const { call, number } = clientOf(/http\S+/.exec(await once(gateway.stdout, "data"))[0]);
  const pids = [await number("a", "pid"), await number("a", "fork"), await number("b", "pid")];
  await call("b", "freeze", { request_timeout: 0.1 });
  expect(pids.every(isRunning)).toBe(true);
  gateway.kill(signal);
  expect(await once(gateway, "exit")).toEqual(signal === "SIGKILL" ? [null, signal] : [0, null]);
  await expectEnded(...pids);
});

it("writes a private starter file with a token of its own", async () => {
  const files = [scratchFolder(), scratchFolder()].map(async (cwd) => {
    const gateway = launch(cwd);
    await once(gateway.stderr, "data");
    gateway.kill("SIGKILL");
    expect(statSync(join(cwd, "config.json")).mode & 0o077).toBe(0);
    return JSON.parse(readFileSync(join(cwd, "config.json"), "utf8")).server.auth_token;
  });
  expect(new Set(await Promise.all(files)).size).toBe(2);
});

it("names the file and the cause when it cannot start", async () => {
  const cwd = scratchFolder({ "open.json": "{}" });
  expect(await runCommand("mcp-gateway", ["-c", "open.json"], { cwd })).toMatchObject({
    code: 1,
    stderr:
      "mcp-gateway: open.json: server.auth_token or server.auth_password must be set. There is no default.\n",
  });
});
