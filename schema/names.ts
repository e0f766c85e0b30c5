/** Type names for upstream definitions whose own names would mislead. Keyed by upstream's name. */
export const typeNames: Record<string, string> = {
  Section: "Sections",
  OmitPropertiesBedrockPromptTextOmittedPromptProps: "BedrockPromptText",
  OmitPropertiesBedrockPromptPomOmittedPromptProps: "BedrockPromptPom",
  OmitPropertiesBedrockPostPomptTextOmittedPromptProps: "BedrockPostPromptText",
  OmitPropertiesBedrockPostPromptPomOmittedPromptProps: "BedrockPostPromptPom",
  StartAction: "TranslateStartAction",
  InjectAction: "TranslateInjectAction",
  SummarizeAction: "TranslateSummarizeAction",
  SummarizeActionUnion: "TranslateSummarizeActionUnion",
};
