import type { CST, Document, ErrorCode, YAMLError } from "yaml";
import { yamlParser } from "../libraries/parsers.ts";
import { limitFinding, LIMITS } from "./limits.ts";
import { SPECIAL_SPACE, syntaxFinding, Unreadable, type Reading } from "./tree.ts";
import { YamlValues } from "./yaml-values.ts";

const QUOTE_IT = "Put the whole value in quotes.";

const ADVICE: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "YAML cannot be indented with tabs. Use spaces.",
  BLOCK_AS_IMPLICIT_KEY: `A colon and a space start another mapping here. Put text that holds ": " in quotes, or check the next line's indentation.`,
  MULTILINE_IMPLICIT_KEY: 'This line has no "key: ". Check its indentation, and the space after its colon.',
  BAD_SCALAR_START: `YAML reserves this first character. ${QUOTE_IT}`,
  BAD_ALIAS: 'YAML reads "*" and "&" as an alias and an anchor. Put it in quotes.',
  BAD_DQ_ESCAPE: "Double-quoted YAML has no such escape. Use single quotes, or double the backslash.",
};

function unreadable({ code, message, pos }: YAMLError, text: string): Unreadable {
  // Text copied from a web page has these where it looks indented, or after a colon.
  const lineStart = text.lastIndexOf("\n", pos[0]) + 1;
  const fromLineStart = text.slice(lineStart, lineStart + 500);
  const special = /^(?: *|.*?[:-])[^\S \t\r\n]/.exec(fromLineStart);
  if (special) return new Unreadable(syntaxFinding("yaml", SPECIAL_SPACE), lineStart + special[0].length - 1);
  if (
    code === "BLOCK_AS_IMPLICIT_KEY" &&
    /^ *- /.test(fromLineStart) &&
    /^ *-/.test(text.slice(pos[0], pos[0] + 500))
  )
    return new Unreadable(
      syntaxFinding("yaml", 'This "-" is not level with the others of its list. Check its indentation.'),
      text.indexOf("-", pos[0]),
    );
  const general = `${message.slice(0, 120)}. Check the indentation, quotes and brackets.`;
  return new Unreadable(syntaxFinding("yaml", ADVICE[code] ?? general), pos[0], pos[1]);
}

/** The library's parser keeps its own stack, so nesting can be refused before anything recurses. */
function* tokens(text: string): Generator<CST.Token> {
  const { Lexer, Parser } = yamlParser();
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return yield* parser.end();
    }
    if (parser.stack.length > LIMITS.depth + 2) throw new Unreadable(limitFinding("depth"), parser.offset);
  }
  yield* parser.end();
}

function isBlank({ contents }: Document.Parsed): boolean {
  return contents === null || contents.range[0] === contents.range[1];
}

/** Reads YAML 1.2 with merge keys. A text of only comments gives neither a value nor a finding. */
export function readYaml(text: string): Reading {
  const { Composer } = yamlParser();
  // The library compares each key with all before it; `YamlValues` finds duplicates in linear time.
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false });
  let only: Document.Parsed | undefined;
  // A lone carriage return is a line break in YAML, but not to the library.
  for (const document of composer.compose(tokens(text.replace(/\r(?!\n)/g, "\n")), true, text.length)) {
    if (document.errors[0]) throw unreadable(document.errors[0], text);
    if (isBlank(document)) continue;
    if (only) {
      const message = 'A second YAML document starts here, after "---". A file holds one SWML document.';
      throw new Unreadable(syntaxFinding("yaml", message), document.range[0]);
    }
    only = document;
  }
  return only?.contents ? new YamlValues(text).read(only.contents) : { findings: [] };
}
