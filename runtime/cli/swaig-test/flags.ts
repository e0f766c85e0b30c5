const toggle = { type: "boolean" } as const;
const text = { type: "string" } as const;
const repeated = { type: "string", multiple: true } as const;

export const PLATFORM_FLAGS = {
  "aws-function-name": text,
  "aws-function-url": text,
  "aws-region": text,
  "aws-api-gateway-id": text,
  "aws-stage": text,
  "cgi-host": text,
  "cgi-script-name": text,
  "cgi-https": toggle,
  "cgi-path-info": text,
  "gcp-project": text,
  "gcp-function-url": text,
  "gcp-region": text,
  "gcp-service": text,
  "azure-env": text,
  "azure-function-url": text,
} as const;

/** These decide which tools there are, so they must apply before a tool can be asked what it declares. */
export const EARLY_FLAGS = {
  url: text,
  file: text,
  example: text,
  "agent-class": text,
  route: text,
  "simulate-serverless": text,
  "serverless-mode": text,
  ...PLATFORM_FLAGS,
  env: repeated,
  "env-file": repeated,
  "call-type": text,
  "call-direction": text,
  "call-state": text,
  "call-id": text,
  "project-id": text,
  "space-id": text,
  "from-number": text,
  "to-extension": text,
  "user-vars": text,
  "query-params": text,
  override: repeated,
  "override-json": repeated,
  header: repeated,
} as const;

export const FLAGS = {
  ...EARLY_FLAGS,
  "list-agents": toggle,
  "list-tools": toggle,
  "dump-swml": toggle,
  exec: text,
  param: repeated,
  method: text,
  body: text,
  minimal: toggle,
  "fake-full-data": toggle,
  "custom-data": text,
  timeout: text,
  raw: toggle,
  verbose: { ...toggle, short: "v" },
  help: { ...toggle, short: "h" },
} as const;

const { parseArgs } = process.getBuiltinModule("node:util");

export type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

export function parseFlags(args: string[]): { values: Flags; positionals: string[] } {
  return parseArgs({ args, options: FLAGS, allowPositionals: true });
}
