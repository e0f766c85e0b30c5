import { Project, ts } from "ts-morph";

function words(name: string): string[] {
  return name.split(/[^A-Za-z0-9]+/).filter(Boolean);
}

function identifier(name: string): string {
  return /^[A-Za-z]/.test(name) ? name : `_${name}`;
}

/** `send_sms` gives `SendSms`. Capitals inside a word stay, so `AIParams` is unchanged. */
export function pascalCase(name: string): string {
  return identifier(
    words(name)
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join(""),
  );
}

/** `send_sms` gives `sendSms`, and `SWML` gives `swml`. */
export function camelCase(name: string): string {
  const pascal = pascalCase(name === name.toUpperCase() ? name.toLowerCase() : name);
  return pascal.charAt(0).toLowerCase() + pascal.slice(1);
}

export function propertyName(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key);
}

let globals: Set<string> | undefined;

/** Whether TypeScript's own libraries, the DOM included, declare this name. */
export function isGlobalName(name: string): boolean {
  if (!globals) {
    const lib = ["lib.esnext.d.ts", "lib.dom.d.ts"];
    const project = new Project({ useInMemoryFileSystem: true, compilerOptions: { lib } });
    const file = project.createSourceFile("scope.ts", "").compilerNode;
    const meaning = ts.SymbolFlags.Type | ts.SymbolFlags.Value;
    const symbols = project.getTypeChecker().compilerObject.getSymbolsInScope(file, meaning);
    globals = new Set(["Buffer", "NodeJS", ...symbols.map((symbol) => symbol.name)]);
  }
  return globals.has(name);
}
