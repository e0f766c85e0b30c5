/** Holds `"service"`, `"agent"` or `"server"`. Registered, so that it survives a second copy of the package. */
export const KIND: unique symbol = Symbol.for("swmlkit.kind");

export type Kind = "service" | "agent" | "server";

const OBSERVER: unique symbol = Symbol.for("swmlkit.observer");
const shared: typeof globalThis & { [OBSERVER]?: (instance: object) => void } = globalThis;

/** The kind of an instance, or of a class's `prototype`. */
export function kindOf(value: unknown): Kind | undefined {
  return (value as { [KIND]?: Kind } | null | undefined)?.[KIND];
}

/**
 * For tools that load a user's file. Until the returned function is called, `observer` hears of each
 * service, agent and server as its construction starts, and `run()` and `serve()` open no port.
 */
export function observeInstances(observer: (instance: object) => void): () => void {
  const previous = shared[OBSERVER];
  shared[OBSERVER] = observer;
  return () => void (shared[OBSERVER] = previous);
}

export function announce(instance: object): void {
  shared[OBSERVER]?.(instance);
}

export function isObserved(): boolean {
  return shared[OBSERVER] !== undefined;
}
