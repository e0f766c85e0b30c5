import { own } from "../support/objects.ts";
import type { Call } from "./call.ts";
import type { Outcome } from "./scenario.ts";
import type { Verb } from "./verb.ts";

/** The variables that a verb sets. */
interface Effect {
  /** `<verb>_result` by default. */
  variable?: string;
  /** Every result that it has, the usual one first. */
  results: readonly [string, ...string[]];
  /** The result is copied to `return_value`. */
  returns?: true;
  /** More variables, or undefined for those that must not outlive an earlier use. */
  more?: (args: Record<string, unknown>, result: string, serial: string) => Record<string, unknown>;
}

const PLAIN = ["success", "failed"] as const;

function onSuccess(more: (args: Record<string, unknown>, serial: string) => object): Effect {
  return {
    results: PLAIN,
    more: (args, result, serial) => (result === "success" ? { ...more(args, serial) } : {}),
  };
}

const recording = (serial: string): string => `https://example.com/recordings/${serial}`;

const EFFECTS: Record<string, Effect> = {
  ai: { results: PLAIN, returns: true },
  connect: {
    results: ["connected", "failed"],
    returns: true,
    more: (_args, result) => ({ connect_failed_reason: result === "failed" ? "noAnswer" : undefined }),
  },
  denoise: { results: ["on", "failed"] },
  stop_denoise: { variable: "denoise_result", results: ["off"] },
  detect_machine: {
    variable: "detect_result",
    results: ["human", "machine", "fax", "unknown", "detecting", "error"],
    more: () => ({ detect_machine_beep: false, detect_ms: 0 }),
  },
  enter_queue: {
    variable: "queue_result",
    results: ["connected", "entering", "connecting", "leaving", "timeout", "hangup", "failed"],
    more: () => ({ wait_time: 0, entry_position: 1, entry_size: 1 }),
  },
  join_conference: { results: ["completed", "answered", "no-answer", "failed", "canceled"], returns: true },
  join_room: { results: ["joined", "failed"] },
  pay: {
    results: [
      "success",
      "too-many-failed-attempts",
      "payment-connector-error",
      "caller-interrupted-with-star",
      "relay-pay-stop",
      "caller-hung-up",
      "validation-error",
      "internal-error",
    ],
    more: (_args, result, serial) => ({
      pay_payment_results:
        result === "success"
          ? { payment_token: serial, payment_confirmation_code: serial }
          : { payment_error: result },
    }),
  },
  receive_fax: onSuccess((_args, serial) => ({
    receive_fax_document: `${recording(serial)}.pdf`,
    receive_fax_pages: 1,
  })),
  record: onSuccess((args, serial) => ({ record_url: `${recording(serial)}.${args.format ?? "wav"}` })),
  record_call: onSuccess((args, serial) => ({
    record_call_url: `${recording(serial)}.${args.format ?? "wav"}`,
    record_control_id: args.control_id ?? serial,
  })),
  reply: {
    results: ["queued", "failed"],
    more: (_args, result, serial) => ({ reply_message_id: result === "queued" ? serial : undefined }),
  },
  send_digits: { results: PLAIN },
  send_fax: onSuccess((args) => ({ send_fax_document: args.document, send_fax_pages: 1 })),
  send_sms: { results: PLAIN },
  sip_refer: { results: PLAIN, returns: true, more: (args) => ({ sip_refer_to: args.to_uri }) },
  stop_record_call: { results: PLAIN },
  stop_stream: { results: PLAIN },
  stop_tap: { results: PLAIN },
  stream: onSuccess((args, serial) => ({ stream_control_id: args.control_id ?? serial })),
  tap: onSuccess((args, serial) => ({ tap_uri: args.uri, tap_control_id: args.control_id ?? serial })),
  transcribe: onSuccess((args, serial) => ({ transcribe_control_id: args.control_id ?? serial })),
  transcribe_stop: { results: PLAIN },
} satisfies Partial<Record<Verb, Effect>>;

/** Undefined for a verb whose results are not documented. */
export function resultsOf(verb: string): readonly string[] | undefined {
  return own(EFFECTS, verb)?.results;
}

/** What the scenario says of this use of a verb. */
export function nextOutcome(call: Call, verb: string): Exclude<Outcome, string> {
  const use = call.count(`uses of ${verb}`);
  const planned = [own(call.scenario.outcomes ?? {}, verb) ?? []].flat();
  const outcome = planned[Math.min(use, planned.length) - 1] ?? {};
  return typeof outcome === "string" ? { result: outcome } : outcome;
}

/** Sets a verb's variables, and returns its result if it has one. */
export function settle(
  call: Call,
  verb: string,
  args: Record<string, unknown>,
  outcome = nextOutcome(call, verb),
): string | undefined {
  const effect = own(EFFECTS, verb);
  const result = outcome.result ?? effect?.results[0];
  const { vars } = call;
  if (result !== undefined) {
    vars[effect?.variable ?? `${verb}_result`] = result;
    if (effect?.returns) vars.return_value = result;
    const serial = `${verb}-${call.count(`uses of ${verb}`, 0)}`;
    for (const [name, value] of Object.entries(effect?.more?.(args, result, serial) ?? {})) {
      if (value === undefined) delete vars[name];
      else vars[name] = value;
    }
  }
  Object.assign(vars, outcome.vars);
  return result;
}
