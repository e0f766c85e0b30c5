export const STRATEGIES = [
  "sentence",
  "sliding",
  "paragraph",
  "page",
  "semantic",
  "topic",
  "qa",
  "json",
  "markdown",
] as const;
export type ChunkingStrategy = (typeof STRATEGIES)[number];

export interface ChunkSettings {
  chunkingStrategy: ChunkingStrategy;
  /** Words in a `sliding` chunk. A `markdown` chunk is closed after six characters for each. */
  chunkSize: number;
  /** Words that a `sliding` chunk repeats from the one before. */
  overlapSize: number;
  maxSentencesPerChunk: number;
  /** This many line breaks in a row end a sentence. */
  splitNewlines: number;
  semanticThreshold: number;
  topicThreshold: number;
}

/** A build option is out of range. */
export class SettingError extends RangeError {}

export function chunkSettings(given: Partial<ChunkSettings>): ChunkSettings {
  const {
    chunkingStrategy = "sentence",
    chunkSize = 50,
    maxSentencesPerChunk = 5,
    splitNewlines = 2,
  } = given;
  const { overlapSize = Math.min(10, chunkSize >> 1), semanticThreshold = 0.5, topicThreshold = 0.3 } = given;
  const whole = (value: number, least: number): boolean => Number.isSafeInteger(value) && value >= least;
  const share = (value: number): boolean => value >= 0 && value <= 1;
  const checks: [boolean, string][] = [
    [
      STRATEGIES.includes(chunkingStrategy),
      `The chunking strategy must be one of: ${STRATEGIES.join(", ")}.`,
    ],
    [whole(chunkSize, 1), "The chunk size must be a whole number from 1."],
    [
      whole(overlapSize, 0) && overlapSize < chunkSize,
      "The overlap must be a whole number below the chunk size.",
    ],
    [whole(maxSentencesPerChunk, 1), "The sentences per chunk must be a whole number from 1."],
    [whole(splitNewlines, 1), "The newlines to split on must be a whole number from 1."],
    [share(semanticThreshold) && share(topicThreshold), "A chunking threshold must be a number from 0 to 1."],
  ];
  for (const [holds, message] of checks) if (!holds) throw new SettingError(message);
  return {
    chunkingStrategy,
    chunkSize,
    overlapSize,
    maxSentencesPerChunk,
    splitNewlines,
    semanticThreshold,
    topicThreshold,
  };
}
