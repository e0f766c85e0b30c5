#!/usr/bin/env node
import { main } from "../command.ts";
import { pomTool } from "../pom-tool.ts";

await main("pom-tool", pomTool);
