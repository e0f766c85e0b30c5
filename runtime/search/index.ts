export { type Embedder, type EmbedderOptions, loadEmbedder } from "./embedder.ts";
export { DEFAULT_MODEL } from "./model-files.ts";
export { bestRows, VectorTable } from "./vector-table.ts";
