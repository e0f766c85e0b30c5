import { Script } from "../simulate/script.ts";
import { displayName, readText } from "../source/files.ts";
import { oneOf, UsageError } from "./command.ts";

/** Reads the one script that `swml run` and `swml graph` take. */
export async function readScriptFile(
  paths: string[],
  dialectFlag?: string,
): Promise<{ script: Script; file: string }> {
  const [path, ...more] = paths;
  if (path === undefined || more.length > 0)
    throw new UsageError('Name one SWML file, or "-" for standard input.');
  const dialect =
    dialectFlag === undefined ? undefined : oneOf("--dialect", dialectFlag, ["calling", "messaging"]);
  const file = displayName(path);
  if (/\.[cm]?[jt]s$/.test(path)) {
    throw new UsageError(
      `${file} is code, not SWML. Pipe in "swaig-test ${file} --dump-swml", or use simulateCall.`,
    );
  }
  return { script: new Script(await readText(path), { file, dialect }), file };
}
