import manifest from "../../package.json" with { type: "json" };
import { codeOf } from "./errors.ts";

/** An optional peer dependency is not installed. The message holds the command that installs it. */
export class MissingPeerError extends Error {}

const { peerDependencies = {} }: { name: string; peerDependencies?: Record<string, string> } = manifest;

/**
 * Loads an optional peer: `await importOptional("Reading PDF files", ["unpdf"], () => import("unpdf"))`.
 * `packages` are all that the feature needs, so that one install is enough.
 */
export async function importOptional<Module>(
  feature: string,
  packages: readonly string[],
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if (!codeOf(cause)?.endsWith("MODULE_NOT_FOUND")) throw cause;
    // Quoted, because Windows' shell swallows a bare caret.
    const specs = packages.map((name) => `"${name}@${peerDependencies[name] ?? "latest"}"`);
    const need = packages.length === 1 ? "a package that is" : "packages that are";
    throw new MissingPeerError(
      `${feature} needs ${need} not installed. Run: npm install ${specs.join(" ")}`,
      {
        cause,
      },
    );
  }
}
