import type { Finding } from "../validate/finding.ts";

const LOSES_DIGITS = /^(?:\+\d{7,}|0\d+)$/;
const BEFORE_THE_KEY = /\b(?:press|the|by|then|hit)$/i;

function doubt(name: string, message: string, pointer: string, meant: string): Finding {
  const suggestion = JSON.stringify(meant);
  return {
    rule: `syntax/${name}`,
    severity: "warning",
    message: `${message} Put it in quotes.`,
    pointer,
    suggestion,
  };
}

/** Where YAML reads an unquoted value as less than was typed. `after` is the text that follows it. */
export function doubtAbout(typed: string, after: string, pointer: string): Finding | undefined {
  if (LOSES_DIGITS.test(typed))
    return doubt(
      "lossy-number",
      `YAML reads ${typed} as a number, without its leading "${typed[0]}".`,
      pointer,
      typed,
    );
  const comment = /^ +#.*/.exec(after)?.[0];
  if (!comment || !/^say:| /.test(typed) || !(/^ +#\d/.test(comment) || BEFORE_THE_KEY.test(typed)))
    return undefined;
  return doubt(
    "cut-by-comment",
    'YAML ends this text at " #", and takes the rest for a comment.',
    pointer,
    typed + comment.trimEnd(),
  );
}
