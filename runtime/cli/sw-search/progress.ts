import type { BuildProgress } from "../../search/build.ts";
import { counted } from "./flags.ts";

const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Shows a build's progress on stderr: a bar on a terminal and, if verbose, a line for each file. */
export function progressDisplay(verbose: boolean): { update(progress: BuildProgress): void; clear(): void } {
  const { stderr } = process;
  let lastFile: string | undefined;
  const clear = (): void => void (stderr.isTTY && stderr.write(CLEAR_LINE));
  return {
    clear,
    update({ file, filesDone, files, done, chunks }) {
      clear();
      if (verbose && file !== lastFile) stderr.write(`[${filesDone + 1}/${files}] ${file}\n`);
      lastFile = file;
      if (!stderr.isTTY) return;
      const bar = "█".repeat(Math.round(done * WIDTH)).padEnd(WIDTH, "░");
      const line = `${bar} ${Math.floor(done * 100)}%  ${filesDone}/${files} files, ${counted(chunks, "chunk")}`;
      stderr.write(line.slice(0, (stderr.columns || 80) - 1));
    },
  };
}
