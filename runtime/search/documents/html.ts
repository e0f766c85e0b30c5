import type { FormatCallback, HtmlToTextOptions } from "html-to-text";
import { importOptional } from "../../support/optional.ts";

const UNREAD = [
  "head",
  "title",
  "script",
  "style",
  "noscript",
  "template",
  "svg",
  "img",
  "nav",
  "footer",
  "hr",
];
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

const heading: FormatCallback = (element, walk, builder) => {
  const level = Number(element.name?.slice(1));
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (text) => `${"#".repeat(level)} ${text.replaceAll("\n", " ")}`,
  });
};

const cell: FormatCallback = (element, walk, builder) => {
  builder.addInline(" | ");
  walk(element.children, builder);
};

const OPTIONS: HtmlToTextOptions = {
  wordwrap: false,
  limits: { maxDepth: 200, maxInputLength: Infinity },
  formatters: { markedHeading: heading, cell },
  selectors: [
    ...UNREAD.map((selector) => ({ selector, format: "skip" })),
    ...HEADINGS.map((selector) => ({ selector, format: "markedHeading" })),
    { selector: "a", format: "inline" },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
    ...["td > p", "th > p"].map((selector) => ({ selector, format: "inline" })),
    ...["dt", "dd", "figcaption", "summary"].map((selector) => ({ selector, format: "block" })),
  ],
};

let convert: ((html: string) => string) | undefined;

/** Loads a function that gives a page's text, without its navigation, and with Markdown's marks on headings. */
export async function htmlReader(): Promise<(html: string) => string> {
  const { compile } = await importOptional("Reading HTML", ["html-to-text"], () => import("html-to-text"));
  return (convert ??= compile(OPTIONS));
}
