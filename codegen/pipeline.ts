import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DIALECTS, type Dialect, type Model } from "../schema/model.ts";
import { overlays } from "../schema/overlay.ts";
import { webhooks } from "../schema/webhooks.ts";
import { formatJson, generate, type Files } from "./generate.ts";
import { staleNotes } from "./hover.ts";
import { applyOverlay } from "./overlay.ts";
import { importUpstream, type Lock } from "./sources.ts";

export interface PipelineOptions {
  schemaFolder: string;
  /** A file or URL to import first, by dialect. */
  imports: Partial<Record<Dialect, string>>;
  /** Imports the other dialects from their sources in the lock file. */
  update: boolean;
  revision?: string;
  overlay: boolean;
}

export interface PipelineResult {
  /** What an import changes in `schema/`. */
  schemaFiles: Files;
  generatedFiles: Files;
  /** The pinned and the imported model of each dialect that was imported. */
  imported: { before: Model; after: Model }[];
  /** Overlay patches and notes that are due for removal. */
  upkeep: string[];
}

/** Works wholly in memory, so that a failure at any stage leaves every file as it was. */
export async function runPipeline(options: PipelineOptions): Promise<PipelineResult> {
  const readJson = (file: string): unknown =>
    JSON.parse(readFileSync(join(options.schemaFolder, file), "utf8"));
  const lock = readJson("lock.json") as Lock;
  const result: PipelineResult = {
    schemaFiles: new Map(),
    generatedFiles: new Map(),
    imported: [],
    upkeep: [],
  };
  const models: Model[] = [];

  for (const dialect of DIALECTS) {
    const modelFile = `${dialect}.model.json`;
    let model = readJson(modelFile) as Model;
    const location = options.imports[dialect] ?? (options.update ? lock[dialect].source : undefined);
    if (location !== undefined) {
      const upstream = await importUpstream(dialect, location, lock[dialect], options.revision);
      result.imported.push({ before: model, after: upstream.model });
      model = upstream.model;
      lock[dialect] = upstream.pin;
      result.schemaFiles.set(modelFile, await formatJson(model)).set("lock.json", await formatJson(lock));
    }
    if (options.overlay) {
      const overlaid = applyOverlay(model, overlays[dialect], webhooks[dialect]);
      model = overlaid.model;
      result.upkeep.push(
        ...overlaid.needless.map(
          ({ at, reason }) => `The overlay patch at ${at} is needless now ("${reason}").`,
        ),
        ...staleNotes(model).map((path) => `The ${dialect} note on ${path} matches no field.`),
      );
    }
    models.push(model);
  }

  for (const model of models)
    for (const [path, text] of await generate(model)) result.generatedFiles.set(path, text);
  return result;
}
