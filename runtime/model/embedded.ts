import calling from "../../generated/calling/model.json" with { type: "json" };
import messaging from "../../generated/messaging/model.json" with { type: "json" };
import type { Dialect, Model } from "../../schema/model.ts";

/** The model that this build's types and guards were generated from, overlay included. */
export function modelOf(dialect: Dialect): Model {
  return (dialect === "calling" ? calling : messaging) as unknown as Model;
}
