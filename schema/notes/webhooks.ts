export const webhookNotes: Record<string, string> = {
  "document_request.call": "The call that the document is for.",
  "document_request.vars": "The script's variables. Empty on the first fetch.",
  "document_request.params": "What `execute` or `transfer` passed.",
  "swaig_request.function": "The tool that the model called.",
  "swaig_request.argument": "The arguments: `parsed[0]`, or else `raw` as JSON.",
  "swaig_request.caller_id_num": "The caller's number. The post-prompt report spells it `caller_id_number`.",
  "swaig_request.SWMLVars": "Sent only with `swaig_post_swml_vars`.",
  "swaig_request.call_log": "Sent only with `swaig_post_conversation`.",
  "post_prompt_report.post_prompt_data":
    "The model's answer to the post-prompt. `parsed` is empty for prose.",
  "post_prompt_report.call_start_date": "Microseconds since 1970, like the other dates.",
  "post_prompt_report.swaig_log": "The tool calls of the conversation.",
  "debug_event.call_info": "The call. Each other key names an event, and one request may hold several.",
};
