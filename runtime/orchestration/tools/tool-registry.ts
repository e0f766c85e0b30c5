import type { ToolDefinition } from "../../tools/tool-definition.ts";
import { ToolNotFoundException } from "../errors.ts";

const DEFAULT_NAMESPACE = "default";

/** Tools by namespace and name. */
export class NamespacedTools {
  readonly #namespaces = new Map<string, Map<string, ToolDefinition>>();

  /** A tool with the name of another in its namespace replaces it. */
  register(tool: ToolDefinition, namespace = DEFAULT_NAMESPACE): ToolDefinition {
    const tools = this.#namespaces.get(namespace) ?? new Map<string, ToolDefinition>();
    this.#namespaces.set(namespace, tools.set(tool.name, tool));
    return tool;
  }

  /** Looks in `namespace`, then in the default one. */
  getTool(name: string, namespace = DEFAULT_NAMESPACE): ToolDefinition | undefined {
    return this.#namespaces.get(namespace)?.get(name) ?? this.#namespaces.get(DEFAULT_NAMESPACE)?.get(name);
  }

  /** Like `getTool` for `name` or `namespace::name`, but throws if there is none. */
  resolve(reference: string): ToolDefinition {
    const [, namespace, name = ""] = /^(?:(.*)::)?(.*)$/s.exec(reference)!;
    const found = this.getTool(name, namespace);
    if (found) return found;
    const known = [...this.#namespaces].flatMap(([space, tools]) =>
      Array.from(tools.keys(), (key) => (space === DEFAULT_NAMESPACE ? key : `${space}::${key}`)),
    );
    throw new ToolNotFoundException(reference, known);
  }

  list(): ToolDefinition[] {
    return [...this.#namespaces.values()].flatMap((tools) => [...tools.values()]);
  }

  getByNamespace(namespace: string): ToolDefinition[] {
    return [...(this.#namespaces.get(namespace)?.values() ?? [])];
  }

  unregister(name: string, namespace = DEFAULT_NAMESPACE): boolean {
    return this.#namespaces.get(namespace)?.delete(name) ?? false;
  }

  clear(): void {
    this.#namespaces.clear();
  }
}

/** The process's shared registry of tools, in which `buildAgent` looks up names. */
export const ToolRegistry = new NamespacedTools();
