#!/usr/bin/env node
import { main } from "../command.ts";
import { mcpGateway } from "../mcp-gateway.ts";

await main("mcp-gateway", mcpGateway);
