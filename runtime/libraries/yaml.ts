export { Composer, isAlias, isMap, isScalar, isSeq, Lexer, Parser, Scalar, stringify } from "yaml";
