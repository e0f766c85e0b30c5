import { editDistance, withoutStyle } from "./spelling.ts";

/** Only a very near miss counts, since a subclass may pass options of its own. */
export function refuseMisspelt<Options extends object>(
  subject: string,
  options: Options,
  names: readonly (keyof Options & string)[],
): void {
  for (const key of Object.keys(options)) {
    if ((names as readonly string[]).includes(key)) continue;
    const meant = names.find(
      (name) => !(name in options) && editDistance(withoutStyle(key), withoutStyle(name)) <= 1,
    );
    if (meant) throw new Error(`${subject} has no option "${key}". Did you mean "${meant}"?`);
  }
}
