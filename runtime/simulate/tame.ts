const LONGEST_SOURCE = 256;
const LONGEST_NAMES = 8192;

/** Built-ins that change nothing, and whose work and result grow no faster than their input. */
const MODEST = new Set([
  ...["parseInt", "parseFloat", "Number", "String", "Boolean", "isNaN", "toFixed", "toString"],
  ...["toUpperCase", "toLowerCase", "trim", "substring", "slice", "charAt", "startsWith", "endsWith"],
  ...["round", "floor", "ceil", "abs", "min", "max"],
]);

/** Text, a number, a name, an index or an operator that neither assigns nor multiplies a length. */
const TOKEN =
  / *('[^'\\\n\r]*'|"[^"\\\n\r]*"|\d+(?!\w)|[a-z_]\w*|\[\d+\]|[=!]==?|&&|\|\||(?:[<>]=?|[-+*%])(?![-+*<>=])|[!?:.,()])/giy;
const OPERATOR = /^[-+*%<>=!&|?:,(]/;
const KEYWORD = /^(?:new|delete|import|eval|arguments|yield|await|class|function|async)$/;

/**
 * Whether an expression surely ends at once and leaves no trace, as comparisons, sums and plain
 * formatting do. Those need no stopwatch and no rewind, which cost more than they do themselves.
 */
export function isTame(source: string, names: string): boolean {
  if (source.length > LONGEST_SOURCE || names.length > LONGEST_NAMES) return false;
  let [previous, end] = ["(", 0];
  for (const match of source.matchAll(TOKEN)) {
    const token = match[1] ?? "";
    const isCall = token === "(" && !OPERATOR.test(previous);
    if ((isCall && !MODEST.has(previous)) || KEYWORD.test(token)) return false;
    [previous, end] = [token, match.index + match[0].length];
  }
  return end === source.length;
}
