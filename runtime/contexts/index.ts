export { ContextBuilder } from "./context-builder.ts";
export { Context } from "./context.ts";
export { Step, type GatherOptions, type GatherQuestion } from "./step.ts";
