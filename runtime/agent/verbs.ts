import type {
  CallingStep,
  CallingVerbName,
  ConnectConfig,
  SendSmsConfig,
} from "../../generated/calling/types.ts";
import { isObject } from "../support/objects.ts";
import { checkStep, snapshot } from "./check.ts";
import type { VerbConfig } from "./wire.ts";

type Addresses = "to_number" | "from_number";
type WithShortAddresses<Sms> = Sms extends unknown
  ? Omit<Sms, Addresses> & { to: string; from: string }
  : never;

/** Forms of the API reference that the platform lacks, but whose meaning is plain. */
interface ReferenceForms {
  send_sms: WithShortAddresses<SendSmsConfig>;
  transfer: Pick<ConnectConfig, "to">;
}

type VerbData<Name extends CallingVerbName> =
  VerbConfig<Name> | (Name extends keyof ReferenceForms ? ReferenceForms[Name] : never);

/** A verb that needs no settings may be given none. */
export type VerbArguments<Name extends CallingVerbName> =
  Record<never, never> extends VerbConfig<Name> ? [data?: VerbData<Name>] : [data: VerbData<Name>];

function rewritten(verb: string, data: unknown): CallingStep | undefined {
  if (!isObject(data) || typeof data.to !== "string") return undefined;
  if (verb === "transfer" && Object.keys(data).length === 1) return { connect: { to: data.to } };
  if (verb !== "send_sms") return undefined;
  const { to, from, ...rest } = data as ReferenceForms["send_sms"];
  return { send_sms: { to_number: to, from_number: from, ...rest } };
}

export function checkedStep(subject: string, given: unknown): CallingStep {
  const step = snapshot(given);
  checkStep(subject, step);
  if (JSON.stringify(step).includes("{system.timestamp}")) {
    throw new Error(`${subject}: SWML has no system.timestamp. Set the time from a dynamic callback instead`);
  }
  return step;
}

export function verbStep(subject: string, verb: string, data: unknown = {}): CallingStep {
  return checkedStep(subject, rewritten(verb, data) ?? { [verb]: data });
}

/** `play` would answer the call, unless it is told not to. */
export function withoutAnswering(step: CallingStep): CallingStep {
  const { play } = step;
  if (play === undefined) return step;
  return {
    play: typeof play === "string" ? { url: play, auto_answer: false } : { auto_answer: false, ...play },
  };
}
