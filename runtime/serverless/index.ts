export { createAzureHandler } from "./azure.ts";
export type { AzureHandler, AzureResult } from "./azure.ts";
export { handleCgi } from "./cgi.ts";
export type { CgiProcess } from "./cgi.ts";
export { createCloudFunctionHandler } from "./google.ts";
export type { Deployable } from "./host.ts";
export { createLambdaHandler } from "./lambda.ts";
export type { LambdaEvent, LambdaEventV1, LambdaEventV2, LambdaResult } from "./lambda.ts";
