import { existsSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_MODEL, modelFolder, WEIGHTS } from "../../runtime/search/model-files.ts";
import { describeIf } from "./needs.ts";

/** A suite that runs the real embedding model. Tests never download it. */
export function describeModel(title: string, body: () => void): void {
  const present = existsSync(join(modelFolder(DEFAULT_MODEL), WEIGHTS));
  describeIf(present, "the embedding model (npx tsx scripts/fetch-model.ts)", title, body);
}
