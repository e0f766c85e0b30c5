import { spawnSync } from "node:child_process";

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? Number.NaN;
}

/** Samples the contenders in turn, so that a busy spell on the machine affects them alike. */
function interleave<Name extends string>(
  samplers: readonly (readonly [Name, () => number])[],
  rounds: number,
): Record<Name, number> {
  const table = Array.from({ length: rounds }, () => samplers.map(([, sample]) => sample()));
  const medians = samplers.map(([name], column) => [name, median(table.map((row) => row[column] ?? 0))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

const BATCH_MS = 25;

function batchSampler(run: () => unknown): () => number {
  const timeBatch = (calls: number): number => {
    const start = performance.now();
    for (let call = 0; call < calls; call++) run();
    return performance.now() - start;
  };
  let calls = 1;
  for (let warmUp = 0; warmUp < 3; warmUp++) while (timeBatch(calls) < BATCH_MS) calls *= 2;
  return () => (timeBatch(calls) * 1000) / calls;
}

/** Median microseconds per call of each contender, after a warm-up. */
export function microsecondsPerCall<Name extends string>(
  contenders: Record<Name, () => unknown>,
  rounds = 9,
): Record<Name, number> {
  const names = Object.keys(contenders) as Name[];
  return interleave(
    names.map((name) => [name, batchSampler(contenders[name])]),
    rounds,
  );
}

function cpuMilliseconds(nodeArgs: readonly string[]): number {
  // Extra certificates make every Node start three times slower, which would flatter the ratios.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1';
  const run = spawnSync("bash", ["-c", script, "bash", process.execPath, ...nodeArgs], { env });
  if (run.status !== 0) throw new Error(`node ${nodeArgs.join(" ")} exited with ${run.status}`);
  const [user = 0, system = 0] = String(run.stderr).trim().split(" ").map(Number);
  return (user + system) * 1000;
}

/** Median CPU milliseconds of whole Node processes, given their arguments, beside `node -e 0`. */
export function processCpuMilliseconds<Name extends string>(
  commands: Record<Name, readonly string[]>,
  rounds = 21,
): Record<Name | "node -e 0", number> {
  const all = { "node -e 0": ["-e", "0"], ...commands };
  const names = Object.keys(all) as (Name | "node -e 0")[];
  return interleave(
    names.map((name) => [name, () => cpuMilliseconds(all[name])]),
    rounds,
  );
}

/** Prints rows of figures, rounded to three significant digits. */
export function report(rows: Record<string, Record<string, number | string>>): void {
  const round = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toPrecision(3)) : value;
  console.table(JSON.parse(JSON.stringify(rows, round)));
}
