import { messageOf } from "../../support/errors.ts";
import { BUILD_FOLDER } from "./installed.ts";

const { relative } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");

/** A stack frame's file and line, or the heading that Node puts above a syntax error. */
const PLACE = /(?<=^|\(|at (?:async )?)(?:file:\/\/)?(?:\/|[A-Z]:\\)[^\n]+?\.[cm]?[jt]s:\d+/gm;

/** Adds the first place in the user's own code that `stack` names. */
export function withPlace(message: string, stack = ""): string {
  const place = (stack.match(PLACE) ?? [])
    .map((each) => (each.startsWith("file:") ? fileURLToPath(each) : each))
    .find((each) => !each.includes("node_modules") && !each.startsWith(BUILD_FOLDER));
  return place ? `${message}\n  at ${relative(".", place)}` : message;
}

export function explained(error: unknown): string {
  return withPlace(messageOf(error), error instanceof Error ? error.stack : undefined);
}
