import type { Flags } from "./flags.ts";
import type { Invocation, Platform } from "./invocation.ts";

type Variables = Record<string, string | undefined>;

/** An agent that is deployed serverless must have a password, and a fixed one keeps documents comparable. */
const SIMULATED_PASSWORD = "simulated";

function lambdaUrl(flags: Flags): string {
  const {
    "aws-region": region = "us-east-1",
    "aws-api-gateway-id": gateway,
    "aws-stage": stage = "prod",
  } = flags;
  if (gateway) return `https://${gateway}.execute-api.${region}.amazonaws.com/${stage}`;
  return `https://abc123.lambda-url.${region}.on.aws/`;
}

/** Every variable by which a platform is recognised. One without a value is only ever cleared. */
function presets(flags: Flags): Record<Platform, Variables> {
  return {
    lambda: {
      AWS_LAMBDA_FUNCTION_NAME: flags["aws-function-name"] ?? "test-agent-function",
      AWS_LAMBDA_FUNCTION_URL: flags["aws-function-url"] ?? lambdaUrl(flags),
      AWS_REGION: flags["aws-region"] ?? "us-east-1",
      LAMBDA_TASK_ROOT: process.cwd(),
      _HANDLER: "index.handler",
    },
    cgi: {
      GATEWAY_INTERFACE: "CGI/1.1",
      HTTP_HOST: flags["cgi-host"],
      SERVER_NAME: flags["cgi-host"],
      SCRIPT_NAME: flags["cgi-script-name"] ?? "/cgi-bin/agent.cgi",
      PATH_INFO: flags["cgi-path-info"],
      HTTPS: "on",
    },
    cloud_function: {
      GOOGLE_CLOUD_PROJECT: flags["gcp-project"] ?? "test-project",
      GOOGLE_CLOUD_REGION: flags["gcp-region"] ?? "us-central1",
      K_SERVICE: flags["gcp-service"] ?? "agent",
      FUNCTION_URL: flags["gcp-function-url"] ?? "https://my-function-abc123.cloudfunctions.net",
      FUNCTION_TARGET: undefined,
    },
    azure_function: {
      AZURE_FUNCTIONS_ENVIRONMENT: flags["azure-env"] ?? "Development",
      FUNCTIONS_WORKER_RUNTIME: "node",
      WEBSITE_SITE_NAME: "my-function-app",
      AZURE_FUNCTION_NAME: "my-function",
      AZURE_FUNCTION_URL: flags["azure-function-url"],
      AzureWebJobsStorage: undefined,
    },
  };
}

function presetOf(platform: Platform, flags: Flags): Variables {
  const all = presets(flags);
  const cleared = [...Object.values(all).flatMap(Object.keys), "SWML_PROXY_URL_BASE"];
  return {
    ...Object.fromEntries(cleared.map((name) => [name, undefined])),
    ...all[platform],
    ...(process.env.SWML_BASIC_AUTH_PASSWORD ? {} : { SWML_BASIC_AUTH_PASSWORD: SIMULATED_PASSWORD }),
  };
}

async function readEnvFile(path: string): Promise<Variables> {
  const { readText } = await import("../../source/files.ts");
  // Node 20's own parseEnv loses the variable after a line of spaces or an indented comment.
  const { parse } = await import("dotenv");
  return parse(await readText(path));
}

/** Sets the preset, then each `--env-file`, then `--env`. Returns what to say of it: the user's values are secret. */
export async function applyEnvironment({ platform, flags, env }: Invocation): Promise<string[]> {
  const preset = platform ? presetOf(platform, flags) : {};
  const given: Variables = Object.assign(
    {},
    ...(await Promise.all((flags["env-file"] ?? []).map(readEnvFile))),
    env,
  );
  const variables = { ...preset, ...given };
  // The made-up URL follows the region, however that is given.
  if (platform === "lambda" && !flags["aws-function-url"] && !given.AWS_LAMBDA_FUNCTION_URL) {
    variables.AWS_LAMBDA_FUNCTION_URL = lambdaUrl({ ...flags, "aws-region": variables.AWS_REGION });
  }
  const described: string[] = [];
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
    const isPublic = name in preset && !name.startsWith("SWML_") && name !== "AzureWebJobsStorage";
    if (value !== undefined) described.push(`${name}=${isPublic ? value : "***"}`);
  }
  return described;
}
