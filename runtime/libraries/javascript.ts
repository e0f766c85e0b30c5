export { parse, parseExpressionAt, tokenizer, tokTypes } from "acorn";
