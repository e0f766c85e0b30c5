import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { createContext, Script } from "node:vm";
import type { Json } from "../../schema/model.ts";
import { messageOf } from "../support/errors.ts";
import { isObject } from "../support/objects.ts";
import { importOptional } from "../support/optional.ts";
import { isTame } from "./tame.ts";

const TIME_LIMIT_MS = 150;
/** Some built-ins, such as a long `indexOf`, never look at the time limit, and are stopped from outside. */
const HARD_STOP_MS = 1000;
const MEMORY_LIMIT_MB = 32;

export interface Evaluation {
  source: string;
  /** The names that the expression can use, as a JSON list of `[name, value]`. */
  names: string;
  /** What `Date` reports, in milliseconds since 1970. */
  now: number;
  /** Decides what `Math.random` returns. */
  seed: number;
}

export type Answer = { value?: Json; truthy: boolean; milliseconds: number } | { error: string };

/** Runs inside QuickJS. Only JSON text crosses the boundary, and no host function is exposed. */
const GUEST = `((evaluate, { parse, stringify }) => (request) => {
  let [source, seed, names] = parse(request);
  seed |= 0;
  Math.random = () => {
    let bits = Math.imul((seed += 0x9e3779b9) ^ (seed >>> 15), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const scope = Object.create(null);
  for (const [name, value] of names) if (name !== "eval" && name !== "arguments") scope[name] = value;
  const result = evaluate(scope, source);
  if (typeof result === "function" || result instanceof Promise) {
    throw new TypeError("the result is a function or a promise, not a value");
  }
  const beyondJson = typeof result === "bigint" || (typeof result === "number" && !isFinite(result));
  return stringify({ value: beyondJson ? String(result) : result, truthy: !!result });
})(function () { with (arguments[0]) return eval(arguments[1]); }, JSON)`;

// node:vm is only the stopwatch here: the one thing it runs is this call of our own.
const stopwatch = { script: new Script("task()"), context: createContext({}) };

function withHardStop(task: () => string): string {
  stopwatch.context.task = task;
  return String(stopwatch.script.runInContext(stopwatch.context, { timeout: HARD_STOP_MS }));
}

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Both clocks must agree, so that a busy machine does not fail a quick expression. */
function startTimer(): () => boolean {
  const wall = performance.now();
  let cpu: number | undefined;
  return () => {
    cpu ??= cpuMilliseconds();
    return performance.now() - wall > TIME_LIMIT_MS && cpuMilliseconds() - cpu > TIME_LIMIT_MS;
  };
}

function explain(error: unknown): string {
  // The stopwatch's error belongs to its own context, so it is no instance of our `Error`.
  const isHardStop = isObject(error) && error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
  const text = error instanceof Error ? `${error.name}: ${error.message}` : messageOf(error);
  if (text === "InternalError: interrupted" || isHardStop) {
    return `it ran for more than ${TIME_LIMIT_MS} ms`;
  }
  if (text === "InternalError: out of memory") return `it needs more than ${MEMORY_LIMIT_MB} MB of memory`;
  return text.slice(0, 300);
}

interface Engine {
  /** It was stopped half-way or its memory grew, so it cannot be rewound. */
  spent: boolean;
  evaluate(evaluation: Evaluation): Answer;
}

interface Memory {
  buffer: ArrayBuffer;
}

async function startEngine(): Promise<Engine> {
  const { QuickJS } = await importOptional(
    "Evaluating JavaScript expressions",
    ["quickjs-wasi"],
    () => import("quickjs-wasi"),
  );
  let memory!: Memory;
  let clock = 0;
  let overdue = (): boolean => false;
  const vm = await QuickJS.create({
    wasm: await readFile(createRequire(import.meta.url).resolve("quickjs-wasi/quickjs.wasm")),
    memoryLimit: MEMORY_LIMIT_MB << 20,
    timezoneOffset: 0,
    interruptHandler: () => overdue(),
    wasi(guestMemory: Memory) {
      memory = guestMemory;
      return {
        clock_time_get(_clockId: number, _precision: bigint, address: number) {
          new DataView(memory.buffer).setBigUint64(address, BigInt(Math.round(clock)) * 1_000_000n, true);
          return 0;
        },
      };
    },
  });
  const guest = vm.evalCode(GUEST);
  const receiver = vm.undefined;
  // Leaves free heap behind, so that everyday expressions do not grow the memory.
  vm.evalCode("void new ArrayBuffer(1 << 18)");
  const pristine = new Uint8Array(memory.buffer).slice();

  const guarded = (task: () => string): string => {
    const answer = withHardStop(task);
    // Copying the first image back undoes all that the expression did, far faster than a new engine would.
    engine.spent = memory.buffer.byteLength !== pristine.length;
    new Uint8Array(memory.buffer).set(pristine);
    return answer;
  };

  const engine: Engine = {
    spent: false,
    evaluate({ source, names, now, seed }) {
      const expression = `(${source.trimEnd().replace(/;$/, "")}\n)`;
      const request = `[${JSON.stringify(expression)},${seed},${names}]`;
      const task = (): string =>
        vm.withScope(() => vm.callFunction(guest, receiver, vm.newString(request)).toString());
      const start = performance.now();
      clock = now;
      overdue = startTimer();
      try {
        const answer = isTame(source, names) ? task() : guarded(task);
        return { ...JSON.parse(answer), milliseconds: performance.now() - start };
      } catch (error) {
        engine.spent = true;
        return { error: explain(error) };
      }
    },
  };
  return engine;
}

let current: Promise<Engine> | undefined;

/** Evaluates JavaScript in QuickJS, where it can reach nothing outside and leaves nothing behind. */
export async function evaluate(evaluation: Evaluation): Promise<Answer> {
  for (;;) {
    const starting = (current ??= startEngine());
    const engine = await starting;
    if (!engine.spent) return engine.evaluate(evaluation);
    if (current === starting) current = undefined;
  }
}
