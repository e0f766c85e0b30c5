import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../support/errors.ts";
import { importOptional } from "../support/optional.ts";
import { DEFAULT_MODEL, fetchModel, modelName, SETTINGS, TOKENIZER, WEIGHTS } from "./model-files.ts";
import { EMBEDDING_PEERS } from "./peers.ts";
import { normalise } from "./vector-table.ts";

/** Turns texts into vectors of one size, such that texts of like meaning point the same way. */
export interface Embedder {
  /** What an index records, so that it is searched with the model that built it. */
  readonly name: string;
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export interface EmbedderOptions {
  /** Called before a model is downloaded, which happens once. */
  onDownload?: (name: string) => void;
}

/** The part of the tokenizer that we use; the package's own declarations do not resolve under Node's rules. */
interface Tokenizer {
  encode(text: string): { ids: number[] };
}

const DEFAULT_WINDOW = 256;

/** Cuts token ids into even windows that fit the model, each within the first and last marker tokens. */
function windowsOf(ids: number[], limit: number): number[][] {
  if (ids.length <= limit) return [ids];
  const inner = ids.slice(1, -1);
  const count = Math.ceil(inner.length / (limit - 2));
  const size = Math.ceil(inner.length / count);
  return Array.from({ length: count }, (_, n) => [
    ids[0]!,
    ...inner.slice(n * size, (n + 1) * size),
    ids.at(-1)!,
  ]);
}

async function openModel(name: string, { onDownload }: EmbedderOptions): Promise<Embedder> {
  const [{ InferenceSession, Tensor }, tokenizers] = await importOptional(
    "Embedding text",
    EMBEDDING_PEERS,
    () => Promise.all([import("onnxruntime-node"), import("@huggingface/tokenizers")]),
  );
  const folder = await fetchModel(name, onDownload);
  const read = (file: string): Record<string, unknown> =>
    existsSync(join(folder, file)) ? JSON.parse(readFileSync(join(folder, file), "utf8")) : {};
  const session = await InferenceSession.create(join(folder, WEIGHTS), {
    logSeverityLevel: 3,
    // Idle threads would otherwise spin, and take the processor from the agent that shares it.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  }).catch((cause: unknown) => {
    throw new Error(`The model in ${folder} does not load: ${messageOf(cause)}`, { cause });
  });
  const tokenizer: Tokenizer = new tokenizers.Tokenizer(read(TOKENIZER), read(SETTINGS.tokenizer));
  const limit = Number(read(SETTINGS.sentences).max_seq_length ?? DEFAULT_WINDOW);
  const firstTokenOnly = read(SETTINGS.pooling).pooling_mode_cls_token === true;

  /** A text longer than the model's window gets the mean of its windows, so that its end counts too. */
  async function embedOne(text: string): Promise<Float32Array> {
    let sum: Float32Array | undefined;
    for (const ids of windowsOf(tokenizer.encode(text).ids, limit)) {
      const feeds = session.inputNames.map((input) => {
        const values = input === "input_ids" ? ids : ids.map(() => (input === "attention_mask" ? 1 : 0));
        return [input, new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length])] as const;
      });
      const output = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]!]!;
      const states = output.data as Float32Array;
      const width = output.dims.at(-1)!;
      sum ??= new Float32Array(width);
      for (let token = 0; token < (firstTokenOnly ? width : states.length); token += width) {
        for (let at = 0; at < width; at++) sum[at]! += states[token + at]!;
      }
    }
    return normalise(sum!);
  }

  return {
    name,
    async embed(texts) {
      const vectors = [];
      for (const text of texts) vectors.push(await embedOne(text));
      return vectors;
    },
  };
}

const loaded = new Map<string, Promise<Embedder>>();

/** Loads a sentence model by alias (`mini`, `base`, `large`), hub name or folder, once a process. */
export function loadEmbedder(model = DEFAULT_MODEL, options: EmbedderOptions = {}): Promise<Embedder> {
  const name = modelName(model);
  let embedder = loaded.get(name);
  if (!embedder) {
    loaded.set(name, (embedder = openModel(name, options)));
    embedder.catch(() => loaded.delete(name));
  }
  return embedder;
}
