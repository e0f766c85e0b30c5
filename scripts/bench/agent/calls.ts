import type { Call, Subject } from "./load.ts";

/** Enough different calls and tenants that nothing gains from seeing one twice in a row. */
const CALL_IDS = Array.from({ length: 200 }, () => crypto.randomUUID());

export function documentFetches(dynamic: boolean): Call[] {
  return CALL_IDS.map((id, index) => {
    const ids = { call_id: id, node_id: id, segment_id: id, project_id: id, space_id: id };
    const call = {
      ...ids,
      call_state: "created",
      direction: "inbound",
      type: "phone",
      from: "+15555550100",
      to: "+15555550101",
      headers: [],
    };
    return {
      target: dynamic ? `/?tenant=t${1000 + index}` : "/",
      body: JSON.stringify({ call, vars: {}, envs: {}, params: {} }),
    };
  });
}

/** Each with the token of its own call's document. */
export function toolCalls(agent: Pick<Subject, "reply">): Promise<Call[]> {
  const args = { account: "12345678", kind: "order", limit: 3 };
  const argument = { parsed: [args], raw: JSON.stringify(args) };
  const channel = { channel_active: true, channel_offhook: true, channel_ready: true };
  const fixed = {
    ...channel,
    content_type: "text/swaig",
    content_disposition: "SWAIG Function",
    version: "2.0",
    app_name: "swml app",
  };
  return Promise.all(
    documentFetches(false).map(async (fetch, index) => {
      const target = /\/swaig\?[^"]+/.exec(await agent.reply(fetch))?.[0] ?? "";
      const ids = {
        call_id: CALL_IDS[index],
        ai_session_id: CALL_IDS[index],
        meta_data_token: CALL_IDS[index],
      };
      return {
        target,
        body: JSON.stringify({
          function: "tool_0",
          argument,
          meta_data: {},
          global_data: {},
          ...ids,
          ...fixed,
        }),
      };
    }),
  );
}
