export { Composer, isAlias, isMap, isScalar, isSeq, Lexer, Parser } from "yaml";
