#!/usr/bin/env node
import { main } from "../command.ts";
import { swTsdocs } from "../sw-tsdocs.ts";

await main("sw-tsdocs", swTsdocs);
