import { own } from "../../support/objects.ts";

/** An expression that has no value. The message is written for the model, which can try again. */
export class ArithmeticError extends Error {}

const MAX_NESTING = 100;
const NUMBER = /^\.?\d/;
const TOKEN =
  /(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]+(?:(?<=log)\d+)?|\*\*|\S/g;
const SPELLINGS: Record<string, string> = {
  "**": "^",
  "×": "*",
  x: "*",
  "÷": "/",
  "−": "-",
  π: "pi",
  of: "*",
};
const CONSTANTS: Record<string, number> = { pi: Math.PI, e: Math.E };

interface MathFunction {
  maxArguments: number;
  apply: (...values: number[]) => number;
}

function unary(apply: (value: number) => number): MathFunction {
  return { maxArguments: 1, apply };
}

const FUNCTIONS: Record<string, MathFunction> = {
  abs: unary(Math.abs),
  sqrt: unary(Math.sqrt),
  floor: unary((value) => Math.floor(withoutNoise(value))),
  ceil: unary((value) => Math.ceil(withoutNoise(value))),
  exp: unary(Math.exp),
  ln: unary(Math.log),
  log: unary(Math.log10),
  log2: unary(Math.log2),
  log10: unary(Math.log10),
  sin: unary((angle) => nearZero(Math.sin(angle), angle)),
  cos: unary((angle) => nearZero(Math.cos(angle), angle)),
  tan: unary((angle) => nearZero(Math.sin(angle), angle) / nearZero(Math.cos(angle), angle)),
  round: { maxArguments: 2, apply: (value, places = 0) => round(value, places) },
  min: { maxArguments: Infinity, apply: Math.min },
  max: { maxArguments: Infinity, apply: Math.max },
};

/** Drops the last binary digits, where 0.1 + 0.2 differs from 0.3. */
function withoutNoise(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));
}

/** Zero, if `value` is only what rounding left over from working with numbers as big as `scale`. */
function nearZero(value: number, scale: number): number {
  return !Number.isInteger(value) && Math.abs(value) < Math.abs(scale) * 1e-15 ? 0 : value;
}

/** Rounds as people do: in decimal, and halves away from zero. */
function round(value: number, places: number): number {
  const scaled = withoutNoise(Math.abs(value) * 10 ** places);
  if (!(scaled <= Number.MAX_SAFE_INTEGER)) return value;
  return withoutNoise((Math.sign(value) * Math.round(scaled)) / 10 ** places);
}

/** Adds in decimal: the sum has no more significant digits than its larger term had. */
function add(left: number, right: number): number {
  const sum = left + right;
  if (Number.isInteger(sum)) return sum;
  return round(sum, 14 - Math.floor(Math.log10(Math.max(Math.abs(left), Math.abs(right)))));
}

/** Has the sign of the divisor, as in mathematics. */
function remainder(value: number, divisor: number): number {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new ArithmeticError("The number is too large for an exact remainder.");
  const rest = value % divisor;
  if (Number.isInteger(value) && Number.isInteger(divisor)) return rest * divisor < 0 ? rest + divisor : rest;
  return add(value, -divisor * Math.floor(withoutNoise(value / divisor)));
}

function checked(value: number): number {
  if (Number.isNaN(value)) throw new ArithmeticError("The result is not a real number.");
  if (!Number.isFinite(value)) throw new ArithmeticError("The result is infinite or too large.");
  return value;
}

/** A recursive-descent parser that computes as it reads. */
class Calculation {
  readonly #tokens: string[];
  #position = 0;
  #nesting = 0;

  constructor(expression: string) {
    const tokens = expression.toLowerCase().match(TOKEN) ?? [];
    this.#tokens = tokens.filter((token) => token !== "$").map((token) => own(SPELLINGS, token) ?? token);
  }

  result(): number {
    const value = this.#sum();
    this.#take("=");
    if (this.#position < this.#tokens.length) throw this.#unexpected("an operator");
    return value;
  }

  #take(token: string): boolean {
    if (this.#tokens[this.#position] !== token) return false;
    this.#position++;
    return true;
  }

  #unexpected(wanted: string): ArithmeticError {
    const found = this.#tokens[this.#position];
    return new ArithmeticError(`Expected ${wanted} but found ${found ? `"${found}"` : "the end"}.`);
  }

  #sum(): number {
    let value = this.#product();
    for (;;) {
      const sign = this.#take("+") ? 1 : this.#take("-") ? -1 : 0;
      if (sign === 0) return value;
      const start = this.#position;
      value = checked(add(value, sign * this.#product()));
      if (this.#position === start + 2 && this.#tokens[start + 1] === "%") {
        throw new ArithmeticError("Say what the percentage is of, as in 80 + 15% * 80.");
      }
    }
  }

  #product(): number {
    let value = this.#signed();
    for (;;) {
      if (this.#take("*")) value = checked(value * this.#signed());
      else if (this.#take("/")) value = checked(value / this.#divisor());
      else if (this.#take("%") || this.#take("mod")) {
        value = checked(remainder(value, this.#divisor()));
      } else return value;
    }
  }

  #divisor(): number {
    const divisor = this.#signed();
    if (divisor === 0) throw new ArithmeticError("Division by zero has no result.");
    return divisor;
  }

  #signed(): number {
    if (++this.#nesting > MAX_NESTING) throw new ArithmeticError("The expression is nested too deeply.");
    const value = this.#take("-") ? -this.#signed() : this.#take("+") ? this.#signed() : this.#power();
    this.#nesting--;
    return value;
  }

  #power(): number {
    let base = this.#operand();
    // With no operand after it, % is a percentage and not a remainder.
    if (!/^(?:[\d.(]|[a-z])/.test(this.#tokens[this.#position + 1] ?? "") && this.#take("%")) base /= 100;
    return this.#take("^") ? checked(base ** this.#signed()) : base;
  }

  #operand(): number {
    if (this.#take("(")) return this.#closed(this.#sum());
    const token = this.#tokens[this.#position] ?? "";
    const value = NUMBER.test(token) ? Number(token.replaceAll(",", "")) : own(CONSTANTS, token);
    const called = own(FUNCTIONS, token);
    if (value === undefined && !called) {
      throw this.#unexpected(/^[a-z]/.test(token) ? `a number or one of ${functionNames()}` : "a number");
    }
    this.#position++;
    return checked(called ? this.#call(token, called) : value!);
  }

  #call(name: string, { maxArguments, apply }: MathFunction): number {
    if (!this.#take("(")) throw this.#unexpected(`"(" after ${name}`);
    const start = this.#position;
    const values = [this.#sum()];
    while (values.length < maxArguments && this.#take(",")) values.push(this.#sum());
    if (maxArguments > 1 && this.#tokens.slice(start, this.#position).some((token) => /\d,/.test(token))) {
      throw new ArithmeticError(`In ${name}(), put a space after each comma and no commas inside numbers.`);
    }
    return this.#closed(apply(...values));
  }

  #closed(value: number): number {
    if (!this.#take(")")) throw this.#unexpected('")"');
    return value;
  }
}

export function functionNames(): string {
  return Object.keys(FUNCTIONS).join(", ");
}

/** The value of an arithmetic expression. The text is parsed, never run. */
export function calculate(expression: string): number {
  return new Calculation(expression).result();
}

/** Writes a result to `precision` decimal places, saying "about" when that is not its exact value. */
export function formatResult(value: number, precision: number): string {
  const exact = withoutNoise(value);
  // A small result keeps its first digits instead of becoming zero.
  const shown = round(exact, precision) || Number(exact.toPrecision(Math.max(precision, 1)));
  return shown === exact && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? `${shown}` : `about ${shown}`;
}
