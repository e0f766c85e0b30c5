import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, it, onTestFinished } from "vitest";
import { AgentBase, FunctionResult } from "../../runtime/index.ts";
import { enableMcpServer, McpConnection, resultText } from "../../runtime/mcp/index.ts";

const SEATS = { type: "object", properties: { seats: { type: "integer", minimum: 1 } }, required: ["seats"] };
const CREDENTIALS = { authorization: `Basic ${btoa("me:secret")}` };

async function serveAgent(options?) {
  const settings = { host: "127.0.0.1", port: 0, authUser: "me", authPassword: "secret", envProvider: {} };
  const agent = new AgentBase({ name: "desk", route: "/desk", logLevel: "off", ...settings })
    .setPromptText("Book tables.")
    .defineTool("book", "Books a table", SEATS, ({ seats }) =>
      new FunctionResult(`Booked ${seats}.`).hangup(),
    )
    .defineTool("crash", "Fails", {}, () => Promise.reject(new Error("database password is hunter2")))
    .defineTool("hangup_hook", "Cleans up", {}, () => "Cleaned")
    .defineTool({
      name: "refund",
      description: "Only after a PIN",
      active: false,
      handler: () => "Refunded",
    });
  await enableMcpServer(agent, options);
  await agent.serve();
  onTestFinished(() => agent.stop());
  return `http://127.0.0.1:${agent.getApp().address().port}/desk/mcp`;
}

async function connect(url, headers, options?) {
  const client = new Client({ name: "test", version: "1" }, options);
  onTestFinished(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

it.each(["legacy", "auto"])("serves the official client, which negotiates as %s", async (mode) => {
  const client = await connect(await serveAgent(), CREDENTIALS, { versionNegotiation: { mode } });
  expect(client.getNegotiatedProtocolVersion() > "2026").toBe(mode === "auto");
  expect((await client.listTools()).tools).toMatchObject([
    { name: "book", inputSchema: SEATS },
    { name: "crash" },
  ]);
  expect(await client.callTool({ name: "book", arguments: { seats: 2 } })).toMatchObject({
    content: [{ type: "text", text: "Booked 2." }],
    isError: false,
  });

  const invalid = await client.callTool({ name: "book", arguments: { seats: 0 } });
  expect([invalid.isError, resultText(invalid)]).toEqual([
    true,
    expect.stringContaining("seats must be >= 1"),
  ]);
  const crash = await client.callTool({ name: "crash" });
  expect([crash.isError, resultText(crash)]).toEqual([true, expect.not.stringContaining("hunter2")]);
  for (const name of ["refund", "hangup_hook", "nope"])
    await expect(client.callTool({ name })).rejects.toThrow("Unknown tool");
});

it("refuses a client without the right credentials", async () => {
  const url = await serveAgent();
  for (const headers of [{}, { authorization: `Basic ${btoa("me:wrong")}` }]) {
    await expect(connect(url, headers)).rejects.toMatchObject({ status: 401 });
  }
});

it("serves just the tools that are named, to our own client too", async () => {
  const connection = new McpConnection({
    url: await serveAgent({ tools: ["refund"] }),
    headers: CREDENTIALS,
  });
  onTestFinished(() => connection.close());
  expect((await connection.listTools()).map(({ name }) => name)).toEqual(["refund"]);
  expect(resultText(await connection.callTool("refund"))).toBe("Refunded");
});
