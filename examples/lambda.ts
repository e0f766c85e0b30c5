// An agent on AWS Lambda, behind a function URL or API Gateway. Set SWML_BASIC_AUTH_PASSWORD on the function.
import { AgentBase, createLambdaHandler } from "swmlkit";

export const agent = new AgentBase({ name: "opening-hours" })
  .setPromptText("You tell callers when the shop is open.")
  .defineTool(
    "get_hours",
    "Get the opening hours",
    {
      type: "object",
      properties: { day: { type: "string", enum: ["weekday", "weekend"] } },
      required: ["day"],
    },
    ({ day }) => (day === "weekday" ? "From nine to six." : "From ten to two."),
  );

export const handler = createLambdaHandler(agent);
