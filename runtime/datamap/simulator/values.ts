import { isObject } from "../../support/objects.ts";

/** A field of an object, whatever its case. */
export function fieldOf(container: unknown, name: string): unknown {
  if (!isObject(container)) return undefined;
  const wanted = name.toLowerCase();
  const key = Object.keys(container).find((candidate) => candidate.toLowerCase() === wanted);
  return key === undefined ? undefined : container[key];
}

/** Follows dots, and one `[index]` after a name; a negative index counts from the end. */
export function valueAt(data: unknown, path: string): unknown {
  let value = data;
  for (const segment of path.split(".")) {
    const [, name = segment, index] = /^([^[]*)\[([-+]?\d+)\]$/.exec(segment) ?? [];
    value = fieldOf(value, name);
    if (index !== undefined) value = Array.isArray(value) ? value.at(Number(index)) : undefined;
  }
  return value;
}

/** JSON as the platform prints it: fractions have six decimals. */
export function printJson(value: unknown): string {
  if (typeof value === "number" && !Number.isInteger(value)) return value.toFixed(6);
  if (Array.isArray(value)) return `[${value.map(printJson).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const fields = Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}: ${printJson(field)}`);
  return `{${fields.join(", ")}}`;
}

/** Percent-encodes as `enc:` does, which keeps `/,$!'()*` and what is encoded already. */
export function percentEncode(text: string): string {
  return text.replace(/%(?![0-9A-F]{2})|[^\w%/,$!'()*.~-]+/g, (run) =>
    Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
}
