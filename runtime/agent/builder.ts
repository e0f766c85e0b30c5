import type { AgentOptions } from "./config.ts";

type Setters<Built> = {
  [Name in keyof AgentOptions]-?: (value: NonNullable<AgentOptions[Name]>) => AgentBuilder<Built>;
};

/** One chainable method for each of `AgentOptions`. */
export interface AgentBuilder<Built> extends Setters<Built> {
  build(): Built;
}

/** The compiler keeps this in step with `AgentOptions`. */
export const OPTION_NAMES = Object.keys({
  name: 0,
  route: 0,
  host: 0,
  port: 0,
  authUser: 0,
  authPassword: 0,
  signingKey: 0,
  trustProxyForSignature: 0,
  maxBodyBytes: 0,
  envProvider: 0,
  logLevel: 0,
  logger: 0,
  autoAnswer: 0,
  maxDuration: 0,
  recordCall: 0,
  recordFormat: 0,
  recordStereo: 0,
} satisfies Record<keyof AgentOptions, 0>);

export function agentBuilder<Built>(create: (options: AgentOptions) => Built): AgentBuilder<Built> {
  const options: Record<string, unknown> = {};
  const builder: Record<string, unknown> = { build: () => create({ ...options }) };
  for (const name of OPTION_NAMES) {
    builder[name] = (value: unknown) => {
      options[name] = value;
      return builder;
    };
  }
  return builder as unknown as AgentBuilder<Built>;
}
