import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT, runCommand, runNode, scratchFolder } from "../support/commands.ts";
import { say } from "./script.ts";

const MENU = join(ROOT, "examples/menu.yaml");
const run = (args, options) => runCommand("swml", ["run", ...args], options);
const piped = (...main) => ({ input: JSON.stringify({ sections: { main } }) });

async function localServer(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({
      method: request.method,
      url: request.url,
      headers: request.headers,
      body: await text(request),
    });
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, host: `127.0.0.1:${server.address().port}` };
}

describe("swml run", () => {
  it("prints a transcript", async () => {
    const { code, stdout, stderr } = await run([
      MENU,
      "--input",
      "2",
      "--input",
      "4821",
      "--from",
      "+15555550177",
    ]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toContain(" 0:04  caller     presses 2\n");
    expect(stdout).toContain('"We texted the number ending in 0177."');
    expect(stdout).toMatch(/ended +the script hung up\n$/);
  });

  it("prints JSON, with flags laid over the scenario", async () => {
    const cwd = scratchFolder({ "s.yaml": "inputs: [2]\noutcomes:\n  connect: failed\n" });
    const { stdout } = await run([MENU, "--scenario", "s.yaml", "--input", "1", "--format", "json"], { cwd });
    const { events, vars, ...rest } = JSON.parse(stdout);
    expect(rest).toEqual({ ended: { reason: "completed", seconds: expect.any(Number) } });
    expect(events.at(-1)).toEqual({ verb: "record", section: "shop", args: { beep: true } });
    expect(vars.connect_result).toBe("failed");
  });

  it("names the line of a script error", async () => {
    const cwd = scratchFolder({
      "a.yaml": "sections:\n  main:\n    - answer: {}\n    - execute:\n        dest: gone\n",
    });
    const { code, stderr } = await run(["a.yaml"], { cwd });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^a\.yaml:4:7: There is no section "gone"/);
  });

  it.each([
    [[], 2, /Name one SWML file/],
    [[MENU, "--format", "xml"], 2, /text, json/],
    [["missing.yaml"], 1, /no such file/],
    [[MENU, "--scenario", "s.yaml"], 1, /^s\.yaml:1:1: Unknown key "input"/],
  ])("refuses %j", async (args, code, message) => {
    const outcome = await run(args, { cwd: scratchFolder({ "s.yaml": "input: [1]" }) });
    expect(outcome).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
  });

  it("keeps a script's control characters and passwords off the terminal", async () => {
    const { stdout } = await run(
      ["-"],
      piped(say("a\u001b[2Jb"), { transfer: { dest: "https://u:secret@example.com/" } }),
    );
    expect(stdout).toContain("a\uFFFD[2Jb");
    expect(stdout).not.toContain("secret");
  });

  it("uses the network only with --live", async () => {
    const next = JSON.stringify({ sections: { main: [say("${request_response.name} ${params.n}")] } });
    const { host, requests } = await localServer((request, response) =>
      response.end(request.url === "/next" ? next : '{"name":"Al"}'),
    );
    const headers = { "X-Id": "7", Cookie: "c" };
    const script = piped(
      {
        request: {
          url: `http://u:p%40@${host}/api`,
          method: "PUT",
          headers,
          body: { a: "${call.type}" },
          save_variables: true,
        },
      },
      { transfer: { dest: `http://${host}/next`, params: { n: 1 } } },
    );
    expect((await run(["-"], script)).stdout).toContain("was not sent");
    expect(requests).toEqual([]);

    expect((await run(["-", "--live"], script)).stdout).toContain('"Al 1"');
    expect(requests[0]).toMatchObject({
      method: "PUT",
      body: '{"a":"phone"}',
      headers: { authorization: `Basic ${btoa("u:p@")}`, "content-type": "application/json", "x-id": "7" },
    });
    expect(requests[0].headers.cookie).toBeUndefined();
    expect(JSON.parse(requests[1].body)).toMatchObject({
      call: { direction: "inbound" },
      vars: { request_result: "success" },
      envs: {},
      params: { n: "1" },
    });
  });

  it("gives up on a live server that hangs", async () => {
    const { host } = await localServer(() => {});
    const script = piped(
      { request: { url: `http://${host}/`, method: "GET", timeout: 0.1 } },
      say("${request_result}"),
    );
    expect((await run(["-", "--live"], script)).stdout).toMatch(/it timed out\n.*"failed"/);
  });

  it("needs QuickJS for expressions only", async () => {
    const folder = scratchFolder({ "package.json": JSON.stringify(manifest) });
    cpSync(join(ROOT, "dist"), join(folder, "dist"), {
      recursive: true,
      filter: (path) => !path.endsWith("types"),
    });
    for (const name of Object.keys(manifest.dependencies)) {
      mkdirSync(join(folder, "node_modules", name, ".."), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
    }
    const bare = (step) => runNode([join(folder, manifest.bin.swml), "run", "-"], piped(step));
    expect(await bare(say("${call.type}"))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('"phone"'),
    });
    expect(await bare(say("${1 + 1}"))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('npm install "quickjs-wasi@'),
    });
  });
});
