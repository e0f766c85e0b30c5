import { once } from "node:events";
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startCall } from "../../runtime/testing/index.ts";
import { ROOT, scratchFolder, scratchProject } from "../support/commands.ts";
import { describeIf } from "../support/needs.ts";
import { freePort, startServer } from "../support/servers.ts";

const NGINX = process.env.SWMLKIT_TEST_NGINX;
const CALLERS = 16;
const CALLS_BETWEEN_EVENTS = 200;
const MOST_CALLS = 50_000;

const AGENT = `
  import { AgentBase } from "swmlkit";
  const slowly = (text) => new Promise((done) => setTimeout(done, 5, text));
  await new AgentBase({ host: "127.0.0.1", authPassword: "secret" })
    .setDynamicConfigCallback(({ tenant }, _body, _headers, view) =>
      view.defineTool("who", "Who answers", {}, () => slowly(tenant + " " + process.pid)))
    .onSummary(() => {})
    .run();`;

function startNginx(front: number, ports: number[]) {
  const example = readFileSync(join(ROOT, "examples/replicas/nginx.conf"), "utf8")
    .replace(/:300(\d)/g, (_, number) => `:${ports[number - 1]}`)
    .replace("listen 8080", `listen 127.0.0.1:${front}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path .;`,
  );
  const folder = scratchFolder({
    "nginx.conf": `user ${userInfo().username}; daemon off; master_process off; pid pid; events {} http { ${temporary.join("")}\n${example} }`,
  });
  return startServer(front, NGINX!, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
}

describeIf(NGINX, "nginx, named by SWMLKIT_TEST_NGINX", "three replicas behind nginx", () => {
  // A connection can still arrive in the instant that its port closes, which no server can rule out.
  it("fail no call while each in turn is stopped and restarted", { retry: 1 }, async () => {
    const cwd = scratchProject({ "agent.mjs": AGENT });
    const replica = (port) =>
      startServer(port, process.execPath, ["agent.mjs"], { cwd, env: { PORT: `${port}` } });
    const ports = [];
    const replicas = [];
    while (ports.length < 3) {
      ports.push(await freePort());
      replicas.push(await replica(ports.at(-1)));
    }
    const front = await freePort();
    const complaints = [];
    (await startNginx(front, ports)).stderr.on("data", (text) => complaints.push(...`${text}`.split("\n")));

    let calls = 0;
    let finished = false;
    const failures = [];
    const answeredBy = new Set();
    async function placeCall(tenant) {
      const call = await startCall(`http://signalwire:secret@127.0.0.1:${front}/?tenant=${tenant}`);
      const [heard, pid] = (await call.invoke("who")).response.split(" ");
      expect(heard).toBe(tenant);
      answeredBy.add(Number(pid));
      await call.end("Fine");
    }
    const callers = Array.from({ length: CALLERS }, async () => {
      // oxlint-disable-next-line no-unmodified-loop-condition -- the test's body sets it
      while (!finished && calls < MOST_CALLS)
        await placeCall(`t${calls++}`).catch((error) => failures.push(error.message));
    });
    const moreCalls = (from = calls) =>
      expect.poll(() => calls - from, { timeout: 30_000 }).toBeGreaterThan(CALLS_BETWEEN_EVENTS);

    try {
      for (const [at, port] of ports.entries()) {
        await moreCalls();
        replicas[at].kill("SIGTERM");
        expect(await once(replicas[at], "exit")).toEqual([0, null]);
        await moreCalls();
        const { pid } = await replica(port);
        await expect.poll(() => answeredBy.has(pid), { timeout: 30_000 }).toBe(true);
      }
    } finally {
      finished = true;
      await Promise.all(callers);
    }
    expect(failures, complaints.filter((line) => !line.includes("refused")).join("\n")).toEqual([]);
  });
});
