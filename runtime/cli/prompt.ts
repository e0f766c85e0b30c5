import { createInterface } from "node:readline/promises";

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks on the terminal until the answer is acceptable. `problemWith` says what is wrong with one. */
export async function ask(
  question: string,
  fallback: string,
  problemWith: (answer: string) => string | undefined,
): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.setPrompt(fallback ? `${question} [${fallback}]: ` : `${question}: `);
  terminal.prompt();
  try {
    for await (const line of terminal) {
      const answer = line.trim() || fallback;
      const problem = problemWith(answer);
      if (!problem) return answer;
      console.error(problem);
      terminal.prompt();
    }
  } finally {
    terminal.close();
  }
  throw new Error("Cancelled.");
}
