import type { AiConfig, CallingStep, CallingVerbName } from "../../generated/calling/types.ts";

/** Parts of the `ai` verb, named by where they stand, which outlasts upstream's names for them. */
export type Field<Parent, Name extends keyof Parent> = NonNullable<Parent[Name]>;
type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;

export type Swaig = Field<AiConfig, "SWAIG">;
export type SwaigFunction = ItemOf<Swaig["functions"]>;
export type WireParameters = Field<SwaigFunction, "parameters">;
export type FunctionInclude = ItemOf<Swaig["includes"]>;
export type McpServerEntry = ItemOf<Swaig["mcp_servers"]>;
export type NativeFunction = ItemOf<Swaig["native_functions"]>;
export type InternalFillers = Field<Swaig, "internal_fillers">;
export type Language = ItemOf<AiConfig["languages"]>;
export type Hint = ItemOf<AiConfig["hints"]>;
export type Pronunciation = ItemOf<AiConfig["pronounce"]>;
export type AiParams = Field<AiConfig, "params">;
/** `AiParams` takes any key, and so would not notice a renamed one. */
export type KnownAiParams = {
  [Name in keyof AiParams as string extends Name ? never : Name]: AiParams[Name];
};
export type LlmParams = Omit<Field<AiConfig, "post_prompt">, "text" | "pom">;

export type VerbConfig<Name extends CallingVerbName> = Extract<CallingStep, Record<Name, unknown>>[Name];
