#!/usr/bin/env node
import { main } from "../command.ts";
import { swAgentInit } from "../sw-agent-init.ts";

await main("sw-agent-init", swAgentInit);
