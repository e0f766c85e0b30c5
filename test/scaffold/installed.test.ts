import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parseEnv } from "node:util";
import { expect, it } from "vitest";
import { startCall } from "../../runtime/testing/index.ts";
import { runCommand, runNode, scratchFolder, shell } from "../support/commands.ts";
import { describeIf } from "../support/needs.ts";
import { freePort, startServer } from "../support/servers.ts";

async function create(command, ...args) {
  const parent = scratchFolder();
  expect(await runCommand(command, args, { cwd: parent })).toMatchObject({ code: 0 });
  const folder = join(parent, "line");
  const env = parseEnv(readFileSync(join(folder, ".env"), "utf8"));
  const credentials = `${env.SWML_BASIC_AUTH_USER}:${env.SWML_BASIC_AUTH_PASSWORD}`;
  return { folder, env, credentials, authorization: `Basic ${btoa(credentials)}` };
}

// These stand in for the clouds' commands, and keep what would be uploaded.
const RECORDERS = {
  zip: 'cp -R . "$UPLOAD"',
  aws: 'for word; do case $word in file://*) cp "${word#file://}" "$UPLOAD/settings.json";; esac; done',
  az: 'for word; do case $word in @*) cp "${word#@}" "$UPLOAD/settings.json";; esac; done',
  gcloud: `while [ $# -gt 0 ]; do
    case $1 in --source) cp -R "$2/." "$UPLOAD";; --env-vars-file) cp "$2" "$UPLOAD/settings.json";; esac; shift
  done`,
};

/** Runs deploy.sh, which builds the project and runs its test. */
async function upload({ folder, env }) {
  const bin = scratchFolder(
    Object.fromEntries(Object.entries(RECORDERS).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
  );
  for (const name in RECORDERS) chmodSync(join(bin, name), 0o755);
  const UPLOAD = scratchFolder();
  const { stdout } = await shell("./deploy.sh", folder, { UPLOAD, PATH: bin + delimiter + process.env.PATH });
  expect(stdout).toMatch(/pass 1[^]*Deployed: /);
  expect(readFileSync(join(UPLOAD, "settings.json"), "utf8")).toContain(env.SWML_BASIC_AUTH_PASSWORD);
  return UPLOAD;
}

async function expectServes({ env, credentials }, cwd, ...args) {
  const port = await freePort();
  await startServer(port, process.execPath, args, { cwd, env: { ...env, PORT: String(port) } });
  const call = await startCall(`http://${credentials}@127.0.0.1:${port}/swml`);
  expect((await call.invoke("get_info", { topic: "location" })).response).toContain("Example Street");
}

async function printed(code, cwd, env) {
  const { stdout, stderr } = await runNode(["--input-type=module", "-e", code], { cwd, env });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

describeIf(
  process.env.SWMLKIT_TEST_ALL,
  "SWMLKIT_TEST_ALL=1, an npm registry and a few minutes",
  "installed scaffolds",
  () => {
    it("local", { timeout: 600_000 }, async () => {
      const project = await create("sw-agent-init", "line", "--type", "full");
      const { stdout } = await shell(
        "npm run build && npm test && npx sw-tsdocs api AgentBase.defineTool",
        project.folder,
      );
      expect(stdout).toMatch(/pass 1[^]*defineTool</);
      await expectServes(project, project.folder, "dist/src/server.js");
    });

    it("dokku, from what git carries", { timeout: 600_000 }, async () => {
      const project = await create("sw-agent-dokku", "init", "line", "--cicd", "--host", "dokku.test");
      const server = scratchFolder();
      const ssh = join(import.meta.dirname, "../dokku/fixtures");
      await shell("npx sw-agent-dokku deploy", project.folder, {
        ...{ DOKKU_HOME: server, PATH: ssh + delimiter + process.env.PATH },
        ...{ GIT_SSH_COMMAND: join(ssh, "ssh"), GIT_SSH_VARIANT: "simple", GIT_CONFIG_GLOBAL: "/dev/null" },
        ...{ GIT_AUTHOR_NAME: "Test", GIT_COMMITTER_NAME: "Test", EMAIL: "test@example.com" },
      });
      const clone = join(server, "clone");
      mkdirSync(clone);
      const { stdout } = await shell(
        "git clone -q -b main ../line . && npm ci && npm run build && npm test",
        clone,
      );
      expect(stdout).toContain("pass 1");
      await expectServes(
        project,
        clone,
        /^web: node (\S+)/.exec(readFileSync(join(clone, "Procfile"), "utf8"))[1],
      );
    });

    it("aws", { timeout: 600_000 }, async () => {
      const project = await create("sw-agent-init", "line", "-p", "aws");
      const event = {
        version: "2.0",
        rawPath: "/swml",
        rawQueryString: "",
        headers: { authorization: project.authorization },
        requestContext: { domainName: "api.example.com", stage: "$default", http: { method: "GET" } },
      };
      const code = `const { handler } = await import("./dist/src/lambda.js");
      console.log(JSON.stringify(await handler(${JSON.stringify(event)})));`;
      const reply = await printed(code, await upload(project), project.env);
      expect(reply).toMatchObject({
        statusCode: 200,
        body: expect.stringContaining("@api.example.com/swml/swaig"),
      });
    });

    it("gcp, under Google's Functions Framework", { timeout: 600_000 }, async () => {
      const project = await create("sw-agent-init", "line", "-p", "gcp");
      const source = await upload(project);
      await shell("npm ci --omit=dev", source);
      await expectServes(project, source, "node_modules/.bin/functions-framework", "--target=handler");
    });

    it("azure, with Azure's own request", { timeout: 600_000 }, async () => {
      const project = await create("sw-agent-init", "line", "-p", "azure");
      const request = {
        method: "GET",
        url: "https://app.example.com/api/agent/swml",
        headers: { authorization: project.authorization },
      };
      const code = `import azure from "@azure/functions";
      const { handler } = await import("./dist/src/function.js");
      const context = new azure.InvocationContext({ functionName: "agent" });
      console.log(JSON.stringify(await handler(new azure.HttpRequest(${JSON.stringify(request)}), context)));`;
      const reply = await printed(code, await upload(project), project.env);
      expect(reply).toMatchObject({
        status: 200,
        body: expect.stringContaining("@app.example.com/api/agent/swml/swaig"),
      });
    });
  },
);
