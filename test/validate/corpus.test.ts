import { expect, it } from "vitest";
import { parse } from "yaml";
import { canonicalise } from "../../runtime/validate/canonical.ts";
import { fixText } from "../../runtime/validate/fix/fix-text.ts";
import { validateText } from "../../runtime/validate/validate-text.ts";
import { corpus, describeShared } from "../support/shared.ts";

describeShared("published documents", () => {
  const checked = () =>
    corpus().map((entry) => ({ ...entry, ...validateText(entry.text, { file: entry.file }) }));

  it("those that work have no error", () => {
    const working = checked().filter(({ label }) => label === "ok" || label === "schema-gap");
    expect(
      working.flatMap(({ diagnostics }) => diagnostics).filter(({ severity }) => severity === "error"),
    ).toEqual([]);
  });

  it("those that are wrong have an error, and at most two diagnostics a cause", () => {
    const wrong = checked().filter(({ label }) => label === "wrong");
    // The platform's reference says that "pom" wins over "text", so a prompt with both does run.
    const passing = wrong
      .filter(({ valid }) => valid)
      .map(({ diagnostics }) => diagnostics.map(({ rule }) => rule));
    expect(passing).toEqual([["ai/text-and-pom"], ["ai/text-and-pom"]]);
    // The causes list only what the schema refuses, and it accepts deprecated keys.
    const noisy = wrong.filter(
      ({ diagnostics, cause }) =>
        diagnostics.filter(({ rule }) => rule !== "schema/deprecated").length > 2 * cause.split("; ").length,
    );
    expect(noisy.map(({ file }) => file)).toEqual([]);
  });

  it("the dialect is detected", () => {
    for (const { text, dialect, file, diagnostics } of checked()) {
      expect(validateText(text, { dialect, file }).diagnostics).toEqual(diagnostics);
    }
  });

  it("how a file was saved makes no difference", () => {
    for (const { text, file, diagnostics } of checked()) {
      const clean = text.replaceAll("\r\n", "\n");
      const isJson = file.endsWith(".json");
      const expected = diagnostics.map(({ rule, pointer, line }) => ({ rule, pointer, line }));
      const saved = isJson ? clean.replace(/^ +/gm, "\t") : clean;
      expect(validateText(`\uFEFF${saved.replaceAll("\n", "\r\n")}`).diagnostics, file).toMatchObject(
        expected,
      );
    }
  });

  it("fixing keeps every comment, changes only legacy forms, and is done in one run", () => {
    const comments = (text: string) => text.match(/(?<=^|\s)# .*/gm);
    const legacy = corpus().filter(({ label, text }) => label !== "wrong" && fixText(text).count > 0);
    expect(legacy.length).toBeGreaterThan(20);
    for (const { text, file } of legacy) {
      const fixed = fixText(text).text;
      expect(parse(fixed), file).toEqual(canonicalise(parse(text)));
      expect(comments(fixed), file).toEqual(comments(text));
      expect(fixText(fixed), file).toEqual({ text: fixed, count: 0 });
    }
  });
});
