import { createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../support/errors.ts";
import { own } from "../support/objects.ts";

const PUBLISHER = "sentence-transformers";
export const DEFAULT_MODEL = `${PUBLISHER}/all-MiniLM-L6-v2`;
const LARGER_MODEL = `${PUBLISHER}/all-mpnet-base-v2`;
const ALIASES = { mini: DEFAULT_MODEL, base: LARGER_MODEL, large: LARGER_MODEL };
const HUB_NAME = /^(\w[\w.-]*\/)?\w[\w.-]*$/;

export const WEIGHTS = "onnx/model.onnx";
export const TOKENIZER = "tokenizer.json";
export const SETTINGS = {
  tokenizer: "tokenizer_config.json",
  sentences: "sentence_bert_config.json",
  pooling: "1_Pooling/config.json",
};

/** The name that an index records: an absolute path for a folder, otherwise the hub's `owner/model`. */
export function modelName(model: string): string {
  const alias = own(ALIASES, model);
  if (alias) return alias;
  if (existsSync(join(model, TOKENIZER)) || !HUB_NAME.test(model)) return resolve(model);
  return model.includes("/") ? model : `${PUBLISHER}/${model}`;
}

/** Where a model's files are, or will be once it is downloaded. */
export function modelFolder(model: string): string {
  const { SWMLKIT_MODEL_CACHE, XDG_CACHE_HOME } = process.env;
  const cache = SWMLKIT_MODEL_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "swmlkit/models");
  return resolve(cache, modelName(model));
}

/** Resolves to false when the repository has no such file. */
async function download(repository: string, file: string, folder: string): Promise<boolean> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = (HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
  const reply = await fetch(`${hub}/${repository}/resolve/main/${file}`, { headers });
  if (!reply.ok || !reply.body) {
    await reply.body?.cancel();
    if (reply.status === 404) return false;
    throw new Error(`the hub answered ${reply.status}; check the name, and HF_TOKEN for a private model`);
  }
  await mkdir(dirname(join(folder, file)), { recursive: true });
  await pipeline(reply.body, createWriteStream(join(folder, file)));
  return true;
}

async function downloadModel(name: string, folder: string): Promise<void> {
  if (!(await download(name, TOKENIZER, folder))) throw new Error(`the hub has no ${TOKENIZER} for it`);
  for (const file of Object.values(SETTINGS)) await download(name, file, folder);
  if (await download(name, WEIGHTS, folder)) return;
  // Xenova publishes ONNX exports of the sentence-transformers models under the same names.
  const exported = name.replace(`${PUBLISHER}/`, "Xenova/");
  if (!(await download(exported, WEIGHTS, folder))) throw new Error(`the hub has no ${WEIGHTS} for it`);
}

/** The folder that holds a model, downloaded first if need be. */
export async function fetchModel(model: string, onDownload?: (name: string) => void): Promise<string> {
  const name = modelName(model);
  const folder = modelFolder(name);
  const missing = [TOKENIZER, WEIGHTS].filter((file) => !existsSync(join(folder, file)));
  if (missing.length === 0) return folder;
  if (name === folder) throw new Error(`The model folder ${folder} has no ${missing.join(" or ")}.`);

  onDownload?.(name);
  await mkdir(dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    await downloadModel(name, partial);
    if (existsSync(join(folder, TOKENIZER)) && existsSync(join(folder, WEIGHTS))) return folder;
    await rm(folder, { recursive: true, force: true });
    await rename(partial, folder);
    return folder;
  } catch (cause) {
    const reason = messageOf((cause instanceof Error && cause.cause) || cause);
    const advice = `A folder holding ${TOKENIZER} and ${WEIGHTS} works in place of a name.`;
    throw new Error(`Could not download the model ${name}: ${reason}. ${advice}`, { cause });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
