import { createAgent } from "./agents.ts";
import type { Size } from "./agents.ts";

createAgent(process.argv[2] as Size).renderSwmlJson("https://agent.example.com", "call-1");
