import type { Pom } from "../pom.ts";
import { renderMarkdown } from "../render-markdown.ts";
import { escapeLines, escapeTitle, tidyLines } from "./markdown-escapes.ts";

type IsSafe = (text: string, place: "body" | "bullet") => boolean;

function render(pom: Pom, isSafe: IsSafe): string {
  return renderMarkdown(pom, (text, place) => {
    const plain = tidyLines(text).trimEnd();
    if (place === "title") return escapeTitle(plain.replaceAll("\n", " ").trim());
    const escaped = escapeLines(plain);
    return escaped === plain || isSafe(plain, place) ? plain : escaped;
  });
}

/** Leaves Markdown inside the text alone, unless it would read back as structure of the prompt. */
export async function formatMarkdown(pom: Pom): Promise<string> {
  let inDoubt = false;
  const unchecked = render(pom, () => (inDoubt = true));
  if (!inDoubt) return unchecked;

  // Most prompts never need the parser, which is slow to load.
  const { readsBack } = await import("./read-markdown.ts");
  return render(pom, (text, place) =>
    place === "body"
      ? readsBack(text, text, []) &&
        ["-", "1."].every((mark) => readsBack(`${text}\n\n${mark} a`, text, ["a"]))
      : readsBack(renderMarkdown([{ bullets: [text, text] }]), "", [text, text]),
  );
}
