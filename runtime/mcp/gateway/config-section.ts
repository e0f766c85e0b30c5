import { isObject, own } from "../../support/objects.ts";
import { nearest } from "../../support/spelling.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** One object of the configuration. Its readers fill in `${VAR|default}`, and name the key in each error. */
export class ConfigSection {
  readonly #values: Record<string, unknown>;
  readonly #path: string;
  readonly #env: Environment;

  constructor(value: unknown, path: string, env: Environment, known?: readonly string[]) {
    if (!isObject(value)) throw new Error(`${path.slice(0, -1) || "The configuration"} must be an object.`);
    this.#values = value;
    this.#path = path;
    this.#env = env;
    const unknown = known && this.keys.find((key) => !known.includes(key));
    if (known && unknown !== undefined) {
      const meant = nearest(unknown, known);
      this.fail(
        unknown,
        `is not a setting. ${meant ? `Did you mean "${meant}"?` : `Choose from: ${known.join(", ")}.`}`,
      );
    }
  }

  get keys(): string[] {
    return Object.keys(this.#values);
  }

  fail(key: string, problem: string): never {
    throw new Error(`${this.#path}${key} ${problem}`);
  }

  raw(key: string): unknown {
    return own(this.#values, key) ?? undefined;
  }

  section(key: string, known?: readonly string[]): ConfigSection {
    return new ConfigSection(this.raw(key) ?? {}, `${this.#path}${key}.`, this.#env, known);
  }

  #expand(key: string, value: unknown): string {
    if (typeof value === "object") this.fail(key, "must be text.");
    return String(value).replace(/\$\{(\w+)(?:\|([^}]*))?\}/g, (_, name: string, fallback?: string) => {
      return (
        this.#env[name] ||
        (fallback ?? this.fail(key, `needs the environment variable ${name}, which is not set.`))
      );
    });
  }

  /** Empty text counts as absent, so that `${TOKEN|}` is never a credential. */
  text(key: string): string | undefined {
    return this.#expand(key, this.raw(key) ?? "") || undefined;
  }

  texts(key: string): string[] | undefined {
    const value = this.raw(key);
    if (value === undefined) return undefined;
    return (Array.isArray(value) ? value : [value]).map((item) => this.#expand(key, item));
  }

  number(key: string, fallback: number, least: number, most: number): number {
    const value = Number(this.text(key) ?? fallback);
    return value >= least && value <= most
      ? value
      : this.fail(key, `must be a number from ${least} to ${most}.`);
  }

  flag(key: string, fallback: boolean): boolean {
    const text = this.text(key)?.toLowerCase() ?? String(fallback);
    return text === "true" || (text === "false" ? false : this.fail(key, "must be true or false."));
  }
}
