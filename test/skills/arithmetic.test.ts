import fc from "fast-check";
import { expect, it } from "vitest";
import { ArithmeticError, calculate, formatResult } from "../../runtime/skills/math/arithmetic.ts";

it.each([
  ["25 * 47", "1175"],
  ["2 + 3 * 4 - (10 + 5) / 3", "9"],
  ["10 - 4 - 3", "3"],
  ["2 ** 3 ^ 2", "512"],
  ["-2 ^ 2 + 2 ^ -1", "-3.5"],
  ["10 % 3", "1"],
  ["-7 mod 3", "2"],
  ["0.3 % 0.1", "0"],
  ["15% of 80", "12"],
  ["80 + 15% * 80", "92"],
  ["80 * 15% - 2", "10"],
  ["$1,250.50 × 2 ÷ 5 − .2 =", "500"],
  ["3x4", "12"],
  ["SQRT(144) + log(100) + ln(e) + log2(8)", "18"],
  ["max(1, 200, 3) + min(4,5) + abs(-1) + sqrt(10,000)", "305"],
  ["round(2.5) + round(1.005, 2)", "4.01"],
  ["floor(4.35 * 100) + ceil(1.1 * 100)", "545"],
  ["sin(pi) + cos(0)", "1"],
  ["sin(π)", "0"],
  ["1.5e3", "1500"],
  ["0.1 + 0.2", "0.3"],
  ["0.1 + 0.2 - 0.3", "0"],
  ["100.1 - 100", "0.1"],
  ["0 * -1", "0"],
  ["10 / 3", "about 3.33"],
  ["-1.005", "about -1.01"],
  ["1 / 3000", "about 0.00033"],
  ["1e-300 + 1e-300", "2e-300"],
  ["2 ^ 53 - 1", "9007199254740991"],
  ["2 ^ 64", "about 18446744073709600000"],
])("%s is %s", (expression, expected) => {
  expect(formatResult(calculate(expression), 2)).toBe(expected);
});

it.each([
  ["1 / (2 - 2)", "Division by zero"],
  ["5 % 0", "Division by zero"],
  ["sqrt(-1)", "not a real number"],
  ["9 ** 9 ** 9", "too large"],
  ["tan(pi / 2)", "infinite"],
  ["2 ^ 64 % 7", "too large"],
  ["", "Expected a number but found the end"],
  ["(1 + 2", 'Expected ")"'],
  ["1 2", "Expected an operator"],
  ["1,5 + 2", 'found ","'],
  ["100 + 15%", "what the percentage is of"],
  ["max(1,200)", "space after each comma"],
  ["sqrt(4, 9)", 'Expected ")"'],
  ["process.exit(1)", "one of abs, sqrt"],
  ["constructor(1)", 'found "constructor"'],
  [`${"(".repeat(5000)}1`, "nested too deeply"],
])("explains why %s has no value", (expression, reason) => {
  expect(() => calculate(expression)).toThrow(reason);
});

it("agrees with whole-number arithmetic on sums of money", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1 }), (cents) => {
      const sum = calculate(cents.map((amount) => (amount / 100).toFixed(2)).join(" + "));
      expect(formatResult(sum, 2)).toBe(`${cents.reduce((a, b) => a + b) / 100}`);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("gives a finite number or its own error for any text", () => {
  const piece = fc.constantFrom(
    ..."0 1 .5 1e308 + - * / % ^ ( ) , pi max round sqrt of = ; é".split(" "),
    " ",
  );
  const outcome = (text: string) => {
    try {
      return Number.isFinite(calculate(text));
    } catch (error) {
      return error instanceof ArithmeticError;
    }
  };
  fc.assert(fc.property(fc.string({ unit: piece }), outcome), { seed: 1, numRuns: 3000 });
});
