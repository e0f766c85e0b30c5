import type { Service } from "../../agent/service.ts";
import { KIND, kindOf, observeInstances } from "../../serve/discovery.ts";
import { isObject } from "../../support/objects.ts";
import { inTime } from "../transport.ts";
import { explained } from "./explain.ts";
import { importFile } from "./import-file.ts";

export interface FoundAgent {
  /** Its own class, else the name that it is exported under, else its name. */
  label: string;
  /** Each name that selects it. */
  names: string[];
  /** Absent for a class of which the file makes no instance. */
  instance?: Service;
  /** The instance, made now if need be. */
  get(): Service;
}

type AgentClass = new () => Service;

const POLL_MS = 10;
const MAX_LATE_MS = 3000;

function isService(value: unknown): value is Service {
  return kindOf(value) === "agent" || kindOf(value) === "service";
}

/** The library's own classes declare their kind; a user's only inherit it. */
function isUsersClass(value: unknown): value is AgentClass {
  if (typeof value !== "function" || !isService(value.prototype)) return false;
  return !Object.hasOwn(value.prototype, KIND);
}

function ofInstance(instance: Service, exported: [string, unknown][]): FoundAgent {
  const ownClass = isUsersClass(instance.constructor) ? [instance.constructor.name] : [];
  const exportNames = exported.filter(([name, value]) => value === instance && name !== "default");
  const names = [...ownClass, ...exportNames.map(([name]) => name), instance.getName()].filter(Boolean);
  return {
    label: names[0] ?? "agent",
    names: [...names, instance.constructor.name],
    instance,
    get: () => instance,
  };
}

function ofClass(Class: AgentClass): FoundAgent {
  let made: Service | undefined;
  const get = (): Service => {
    try {
      return (made ??= new Class());
    } catch (cause) {
      throw new Error(`new ${Class.name}() failed: ${explained(cause)}`, { cause });
    }
  };
  return { label: Class.name, names: [Class.name], get };
}

function exportsOf(module: Record<string, unknown>): [string, unknown][] {
  const commonJs = isObject(module.default) && !kindOf(module.default) ? module.default : {};
  return Object.entries({ ...commonJs, ...module });
}

function agentsIn(module: Record<string, unknown>, made: readonly object[]): FoundAgent[] {
  const exported = exportsOf(module);
  const values = exported.map(([, value]) => value);
  const instances = [...new Set([...made, ...values])].filter(isService);
  const classes = [...new Set(values)].filter(isUsersClass);
  // A class that is extended or has an instance is already represented.
  const unused = classes.filter((Class) =>
    [...instances, ...classes.map((other) => other.prototype as object)].every(
      (each) => !(each instanceof Class),
    ),
  );
  return [...instances.map((instance) => ofInstance(instance, exported)), ...unused.map(ofClass)];
}

/** Resolves to false if the process has nothing else to wait for, so that no agent can still appear. */
function pause(): Promise<boolean> {
  return new Promise((resolve) => {
    const idle = (): void => resolve(false);
    process.once("beforeExit", idle);
    setTimeout(() => resolve(Boolean(process.off("beforeExit", idle))), POLL_MS).unref();
  });
}

/**
 * Loads a file and finds every agent and service that it makes, exported or not, and each exported class
 * that it leaves unused. From here on, `run()` and `serve()` open no port in this process.
 */
export async function findAgents(file: string, timeoutMs = 30_000): Promise<FoundAgent[]> {
  const made: object[] = [];
  observeInstances((instance) => made.push(instance));
  const late = `${file} was still loading after ${timeoutMs} ms. Does a top-level await hang?`;
  const module = await inTime(importFile(file), timeoutMs, late);
  // The file may have started an async `main()` without awaiting it.
  await new Promise((resolve) => setImmediate(resolve));
  const deadline = Date.now() + MAX_LATE_MS;
  while (agentsIn(module, made).length === 0 && Date.now() < deadline && (await pause()));
  return agentsIn(module, made);
}
