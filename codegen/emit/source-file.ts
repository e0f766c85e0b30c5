import { Project, StructureKind, type ImportDeclarationStructure, type StatementStructures } from "ts-morph";

const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });

export type Statement = StatementStructures | string;

export function printStatements(statements: Statement[]): string {
  return project.createSourceFile("emitted.ts", { statements }, { overwrite: true }).getFullText();
}

export function importTypes(names: string[]): ImportDeclarationStructure {
  return {
    kind: StructureKind.ImportDeclaration,
    isTypeOnly: true,
    namedImports: [...new Set(names)].toSorted(),
    moduleSpecifier: "./types.js",
  };
}
