import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/commands.ts";
import { AGENT, echoed, failure, renderedAi, swaigTest } from "./run.ts";

describe("--simulate-serverless", () => {
  const env = {
    SWML_PROXY_URL_BASE: "https://old.example.com",
    K_SERVICE: "old",
    SIGNALWIRE_SIGNING_KEY: "key",
  };

  it.each([
    ["lambda", "abc123.lambda-url.us-east-1.on.aws", { AWS_LAMBDA_FUNCTION_NAME: "test-agent-function" }],
    ["lambda --env AWS_REGION=eu-west-1", "abc123.lambda-url.eu-west-1.on.aws", { AWS_REGION: "eu-west-1" }],
    [
      "lambda --aws-api-gateway-id id1 --aws-region us-west-2 --aws-stage beta --aws-function-name mine",
      "id1.execute-api.us-west-2.amazonaws.com/beta",
      { AWS_LAMBDA_FUNCTION_NAME: "mine" },
    ],
    ["lambda --aws-api-gateway-id id1 --aws-function-url https://f.example.com/", "f.example.com", {}],
    [
      "cgi --cgi-host a.example.com --cgi-script-name /bin/a.cgi --cgi-https --cgi-path-info /x",
      "a.example.com/bin/a.cgi",
      { GATEWAY_INTERFACE: "CGI/1.1", HTTPS: "on", PATH_INFO: "/x" },
    ],
    [
      "cloud_function --gcp-project p --gcp-region r --gcp-service s --gcp-function-url https://g.example.com",
      "r-p.cloudfunctions.net/s",
      { FUNCTION_URL: "https://g.example.com" },
    ],
    [
      "azure_function --azure-env live --azure-function-url https://z.example.com",
      "my-function-app.azurewebsites.net/api/my-function",
      { AZURE_FUNCTIONS_ENVIRONMENT: "live", AZURE_FUNCTION_URL: "https://z.example.com" },
    ],
  ])("%s", async (line, base, variables) => {
    const flags = ["--simulate-serverless", ...line.split(" ")];
    const url = new URL((await renderedAi(flags, { env })).SWAIG.defaults.web_hook_url);
    expect(url.origin + url.pathname).toBe(`https://${base}/desk/swaig`);
    const seen = await echoed([...flags, "--exec", "environment"], { env });
    expect(seen).toMatchObject(variables);
    expect([seen.K_SERVICE, seen.SWML_PROXY_URL_BASE]).toEqual([
      line.startsWith("cloud") ? "s" : undefined,
      undefined,
    ]);
  });

  it("reports a failed tool, and traces the environment without the user's values", async () => {
    const flags =
      "--simulate-serverless cgi --cgi-host a.example.com --env API_KEY=hush -v --exec broken".split(" ");
    const { code, stderr } = await swaigTest([AGENT, ...flags]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/HTTP_HOST=a.example.com.*API_KEY=\*\*\*.*broken failed/s);
  });
});

describe("--env-file", () => {
  it("reads a file as people write it, between the preset and --env", async () => {
    const lines = [
      "\uFEFFFIRST=1",
      "# note",
      "",
      'export SPACED="a # b"',
      "SINGLE='$x=y'",
      "PLAIN=v # note",
      "WON=file",
    ];
    const more = [
      "AWS_REGION=ap-south-1",
      "  INDENTED = yes  ",
      "EMPTY=",
      'LINES="a\\nb"',
      "  # indented=note",
      "  ",
      "\tLAST=end",
    ];
    const file = join(scratchFolder({ "a.env": [...lines, ...more].join("\r\n") }), "a.env");
    const flags = ["--simulate-serverless", "lambda", "--env", "WON=flag", "--env-file", file];
    expect(await echoed([...flags, "--exec", "environment"])).toMatchObject({
      FIRST: "1",
      SPACED: "a # b",
      SINGLE: "$x=y",
      PLAIN: "v",
      WON: "flag",
      AWS_REGION: "ap-south-1",
      INDENTED: "yes",
      EMPTY: "",
      LINES: "a\nb",
      LAST: "end",
    });
  });

  it("names a missing file", async () => {
    const run = await swaigTest([AGENT, "--env-file", "absent.env", "--list-tools"]);
    expect(run).toMatchObject(failure(1, /Cannot read absent.env: there is no such file/));
  });
});
