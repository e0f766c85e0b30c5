export { parseExpressionAt, tokenizer, tokTypes } from "acorn";
