import { mapValues } from "../support/objects.ts";
import { ValidationException } from "./errors.ts";

const MAX_DEPTH = 100;

/** A read-only copy of arrays and plain objects, at every depth. Instances of classes are shared. */
export function frozenCopy<Value>(value: Value, depth = 0): Value {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  if (depth > MAX_DEPTH) {
    throw new ValidationException(`Data must not refer to itself or nest more than ${MAX_DEPTH} deep`);
  }
  const copyChild = (child: unknown): unknown => frozenCopy(child, depth + 1);
  if (Array.isArray(value)) return Object.freeze(value.map(copyChild)) as Value;
  if ((Object.getPrototypeOf(value) ?? Object.prototype) !== Object.prototype) return value;
  return Object.freeze(mapValues(value as Record<string, unknown>, copyChild)) as Value;
}
