const TOKEN = /\.[*+]|\\d\+|\[((?:\\\W|[\w$%])+)\]|\\(\W)|([\w :%/-])/y;

function escape(text: string): string {
  return text.replace(/[`\\]/g, "\\$&");
}

/**
 * The template-literal types for a simple anchored pattern: literals, small character classes, `.*` and
 * `\d+`. They accept all that the pattern does. Any other pattern gives nothing.
 */
export function templateLiterals(pattern: string): string[] | undefined {
  const body = /^\^(.*[^\\])\$$/.exec(pattern)?.[1];
  if (body === undefined) return undefined;
  let literals = [""];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < body.length;) {
    const [token, characters, escaped, plain] = TOKEN.exec(body) ?? [];
    if (token === undefined) return undefined;
    const literal = characters?.replace(/\\(.)/g, "$1") ?? escaped ?? plain;
    const options =
      literal === undefined ? [token === "\\d+" ? "${number}" : "${string}"] : literal.split("").map(escape);
    literals = literals.flatMap((start) =>
      options.map((option) => (option === "{" && start.endsWith("$") ? `${start}\\{` : start + option)),
    );
    if (literals.length > 8) return undefined;
  }
  return literals.map((literal) => `\`${literal}\``);
}
