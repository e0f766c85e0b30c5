import type * as Client from "@modelcontextprotocol/client";
import type * as Server from "@modelcontextprotocol/server";
import { importOptional } from "../support/optional.ts";

export function loadClientSdk(): Promise<typeof Client> {
  const packages = ["@modelcontextprotocol/client"];
  return importOptional("Calling MCP servers", packages, () => import("@modelcontextprotocol/client"));
}

export function loadServerSdk(): Promise<typeof Server> {
  const packages = ["@modelcontextprotocol/server"];
  return importOptional("Serving tools over MCP", packages, () => import("@modelcontextprotocol/server"));
}
