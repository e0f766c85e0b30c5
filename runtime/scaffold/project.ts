export const PROJECT_TYPES = ["basic", "full"] as const;

export interface ProjectOptions {
  name: string;
  type: (typeof PROJECT_TYPES)[number];
  region?: string;
}

/** Text by path. */
export type Files = Record<string, string>;

/** What a place to run adds to the files that every project has. */
export interface Platform {
  files: Files;
  /** Merged into package.json. */
  main?: string;
  dependencies?: Record<string, string>;
  /** For the README. */
  deploying: string;
}

/** What npm and every platform accept. It also makes a name safe to write into code and scripts. */
export function problemWithName(name: string): string | undefined {
  if (/^[a-z]([a-z\d-]{0,48}[a-z\d])?$/.test(name)) return undefined;
  const like = name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^[^a-z]+|-$/g, "")
    .slice(0, 40);
  return `A name has up to 50 lower-case letters, digits and dashes, such as "${like || "my-agent"}".`;
}

export function problemWithRegion(region: string): string | undefined {
  return /^[a-z][a-z\d-]*$/.test(region)
    ? undefined
    : `"${region}" is not the code of a region, such as us-east-1.`;
}

export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
