import { isCallingDocument } from "../../generated/calling/guards.ts";
import type * as Swml from "../../generated/calling/types.ts";
import { given } from "../support/given.ts";
import { outlineOf } from "../validate/outline.ts";
import { checkedAction } from "./check-action.ts";
import { ConversationMethods } from "./conversation-methods.ts";

/** `aiResponse` is what the model is told afterwards. */
export type PayOptions = Swml.PayConfig & { aiResponse?: string };

type TapDirection = NonNullable<Swml.TapConfig["direction"]>;

const DIALABLE = /^\+?\d[\d ().-]*$|^(?:sips?|tel):|^[^/]+@[^/]+$/;
const PAY_RESPONSE = "The payment ended with the result ${pay_result}. Tell the caller how it went.";

function documentOf(main: Swml.CallingStep[]): Swml.SwmlActionValue {
  return { version: "1.0.0", sections: { main } };
}

function hasConnect(document: unknown): boolean {
  return isCallingDocument(document) && outlineOf(document).steps.some(({ verb }) => verb === "connect");
}

/** The actions that run SWML on the call. */
export abstract class CallMethods extends ConversationMethods {
  #run(...steps: Swml.CallingStep[]): this {
    return this.pushAction({ SWML: documentOf(steps) });
  }

  #leave(final: boolean, ...steps: Swml.CallingStep[]): this {
    return this.pushAction({ transfer: final, SWML: documentOf(steps) });
  }

  override swml(document: Swml.SwmlActionValue, options: Pick<Swml.SwmlAction, "transfer"> = {}): this {
    return this.pushAction(checkedAction({ ...options, SWML: document }));
  }

  /** Runs a document, its builder or its JSON text. With `transfer` the AI ends; otherwise it resumes afterwards. */
  executeSwml(
    content: Swml.SwmlActionValue | { build(): Swml.SwmlActionValue } | string,
    transfer = false,
  ): this {
    const document: Swml.SwmlActionValue =
      typeof content === "string"
        ? JSON.parse(content)
        : content && "build" in content
          ? content.build()
          : content;
    // Beside a connect, a missing flag reads as a forgotten one.
    return this.swml(document, transfer || hasConnect(document) ? { transfer } : {});
  }

  /** Dials a number or address. If not `final`, the caller returns to the agent when the other side hangs up. */
  connect(destination: string | Swml.ConnectConfig, final = true, from?: string | null): this {
    if (destination === "")
      throw new TypeError("connect() needs a number or an address, but was given an empty one.");
    const config = typeof destination === "object" ? destination : { to: destination };
    return this.#leave(final, { connect: from ? { ...config, from } : config });
  }

  /** Goes to the SWML at a URL, or dials a number or SIP address. `aiResponse` is for the model, if the call returns. */
  swmlTransfer(dest: string, aiResponse: string, final = true): this {
    const step: Swml.CallingStep = DIALABLE.test(dest) ? { connect: { to: dest } } : { transfer: { dest } };
    return this.#leave(final, { set: { ai_response: aiResponse } }, step);
  }

  sipRefer(toUri: string): this {
    return this.#run({ sip_refer: { to_uri: toUri } });
  }

  sendSms(message: Swml.SendSmsConfig): this {
    return this.#run({ send_sms: message });
  }

  /** Records in the background. What is not given is left to the platform's defaults. */
  recordCall(config: Swml.RecordCallConfig = {}): this {
    return this.#run({ record_call: config });
  }

  stopRecordCall(controlId?: string | null): this {
    return this.#run({ stop_record_call: controlId ? { control_id: controlId } : {} });
  }

  joinRoom(name: string): this {
    return this.#run({ join_room: { name } });
  }

  joinConference(conference: Swml.JoinConferenceConfig): this {
    return this.#run({ join_conference: typeof conference === "string" ? { name: conference } : conference });
  }

  /** Takes a card payment by keypad. */
  pay(options: PayOptions): this;
  pay(
    connectorUrl: string,
    input?: Swml.PayConfig["input"],
    statusUrl?: string | null,
    timeout?: number,
    maxAttempts?: number,
  ): this;
  pay(
    first: string | PayOptions,
    input?: Swml.PayConfig["input"],
    statusUrl?: string | null,
    timeout?: number,
    maxAttempts?: number,
  ): this {
    const options: PayOptions =
      typeof first === "string"
        ? given({
            payment_connector_url: first,
            input,
            status_url: statusUrl ?? undefined,
            timeout,
            max_attempts: maxAttempts,
          })
        : first;
    const { aiResponse = PAY_RESPONSE, ...pay } = options;
    return this.#run({ set: { ai_response: aiResponse } }, { pay });
  }

  /** Streams the call's audio, by default both sides of it, to an `rtp://`, `ws://` or `wss://` address. */
  tap(config: Swml.TapConfig): this;
  tap<const Uri extends string>(
    uri: Uri extends `sip${"" | "s"}:${string}` ? "A tap streams to rtp://, ws:// or wss://" : Uri,
    controlId?: string | null,
    direction?: TapDirection | "hear",
    codec?: Swml.TapConfig["codec"],
  ): this;
  tap(
    first: string | Swml.TapConfig,
    controlId?: string | null,
    side?: TapDirection | "hear",
    codec?: Swml.TapConfig["codec"],
  ): this {
    const config: Swml.TapConfig =
      typeof first === "string"
        ? given({
            uri: first,
            control_id: controlId ?? undefined,
            direction: side === "hear" ? "listen" : side,
            codec,
          })
        : first;
    if (!/^(?:rtp|wss?):\/\/|^[$%]\{/i.test(config.uri)) {
      throw new TypeError(
        "A tap streams to an rtp://, ws:// or wss:// address. To let a person listen, use joinConference().",
      );
    }
    return this.#run({ tap: { ...config, direction: config.direction ?? "both" } });
  }

  stopTap(controlId?: string | null): this {
    return this.#run({ stop_tap: controlId ? { control_id: controlId } : {} });
  }

  /** Sends an event to the client that is on the call, such as a browser. */
  swmlUserEvent(event: object): this {
    return this.#run({ user_event: { event: event as Swml.UserEventConfig["event"] } });
  }

  executeRpc(
    method: string,
    params?: Swml.ExecuteRpcConfig["params"],
    callId?: string,
    nodeId?: string,
  ): this {
    return this.#run({ execute_rpc: given({ method, call_id: callId, node_id: nodeId, params }) });
  }

  /** Places a second call, which runs the SWML at `destSwml`. */
  rpcDial(toNumber: string, fromNumber: string, destSwml: string, deviceType = "phone"): this {
    const devices = { type: deviceType, params: { to_number: toNumber, from_number: fromNumber } };
    return this.executeRpc("dial", { devices, dest_swml: destSwml });
  }

  /** Gives a message, global data or both to the AI on another call. */
  rpcAiMessage(
    callId: string,
    text: string | null,
    role = "system",
    globalData?: Swml.SetGlobalDataActionValue,
  ): this {
    if (!text && !globalData) throw new TypeError("rpcAiMessage() needs a message or global data.");
    const message = text ? { role, message_text: text } : {};
    return this.executeRpc("ai_message", given({ ...message, global_data: globalData }), callId);
  }

  rpcAiGlobalData(callId: string, data: Swml.SetGlobalDataActionValue): this {
    return this.rpcAiMessage(callId, null, undefined, data);
  }

  /** Takes another call's AI off hold. */
  rpcAiUnhold(callId: string): this {
    return this.executeRpc("ai_unhold", undefined, callId);
  }
}
