import { displayName, FileError, readText, STDIN } from "../../source/files.ts";
import { limitFinding } from "../../source/limits.ts";
import { parseSource } from "../../source/parse.ts";
import { syntaxFinding } from "../../source/tree.ts";
import { isObject } from "../../support/objects.ts";
import { nearest } from "../../support/spelling.ts";
import { markSource, type Marked } from "../../validate/validate-text.ts";
import { diagnosticOf, type ValidateOptions } from "../../validate/validate.ts";
import { print } from "./print.ts";

export interface CheckOptions extends ValidateOptions {
  fix: boolean;
  /** The file was found in a folder, among others that need not be SWML. */
  mayBeOther: boolean;
}

export interface CheckedFile {
  /** What the spans count from. */
  text: string;
  marked: Marked[];
  fixes: number;
}

/** True also of a document whose `sections` is misspelt or forgotten. */
function resemblesSwml(value: unknown): boolean {
  if (!isObject(value)) return false;
  return (
    Array.isArray(value.main) ||
    Object.keys(value).some((key) => isObject(value[key]) && nearest(key, ["sections"]) !== undefined)
  );
}

function unreadable(file: string, { reason, message }: FileError): CheckedFile {
  const finding = reason === "size" ? limitFinding("size") : syntaxFinding("encoding", message);
  const diagnostic = { ...diagnosticOf(finding), file, line: 1, column: 1 };
  return { text: "", marked: [{ diagnostic, span: { start: 0, end: 0 } }], fixes: 0 };
}

/** Validates one file, after fixing it if asked to. Undefined for a file that is not SWML. */
export async function checkFile(path: string, options: CheckOptions): Promise<CheckedFile | undefined> {
  const file = displayName(path);
  let text: string;
  try {
    text = await readText(path, { keepBom: true });
  } catch (error) {
    if (error instanceof FileError && error.reason !== "access") return unreadable(file, error);
    throw error;
  }
  let source = parseSource(text, file);
  const isOther =
    options.mayBeOther && !/\.swml\b/i.test(process.getBuiltinModule("node:path").basename(path));
  if (isOther && source.value !== undefined && !resemblesSwml(source.value)) return undefined;
  let fixes = 0;
  if (options.fix) {
    const { fixText } = await import("../../validate/fix/fix-text.ts");
    const { replaceFile } = await import("./replace-file.ts");
    const fixed = fixText(text, { ...options, file });
    if (path === STDIN) await print("stdout", fixed.text);
    else if (fixed.count > 0) replaceFile(path, fixed.text);
    fixes = fixed.count;
    if (fixes > 0) source = parseSource(fixed.text, file);
  }
  return { text: source.text, marked: markSource(source, { ...options, file }), fixes };
}
