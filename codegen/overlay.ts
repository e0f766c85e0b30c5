import { coverage } from "../runtime/model/covers.ts";
import {
  alternatives,
  children,
  fieldsAt,
  isVariable,
  members,
  objectsAt,
  requiredKeys,
  resolve,
  shapeOfKey,
} from "../runtime/model/navigate.ts";
import { acceptsScalar } from "../runtime/model/scalars.ts";
import { overwrite, simplify } from "../runtime/model/simplify.ts";
import { own } from "../runtime/support/objects.ts";
import type { Field, Model, ObjectShape, Shape } from "../schema/model.ts";
import type { Patch } from "../schema/patch.ts";
import type { Webhooks } from "../schema/webhooks.ts";

type PatchOf<Op> = Extract<Patch, { op: Op }>;

function found<Target>(targets: Target[], what: string): [Target, ...Target[]] {
  if (targets.length === 0) throw new Error(`${what} is no longer in the schema`);
  return targets as [Target, ...Target[]];
}

/** A private copy of a handwritten shape, with each `like(path)` filled in. */
function instantiate(model: Model, template: Shape): Shape {
  const fill = (shape: Shape): Shape => {
    if (shape.kind === "ref" && shape.name.startsWith("@")) {
      const path = shape.name.slice(1);
      overwrite(shape, structuredClone(found(fieldsAt(model, path), path)[0].shape));
    } else children(shape).forEach(fill);
    return shape;
  };
  return fill(JSON.parse(JSON.stringify(template)) as Shape);
}

function widen(model: Model, shape: Shape, template: Shape): boolean {
  const addition = instantiate(model, template);
  if (coverage(model)(shape, addition)) return false;
  const resolved = resolve(model, shape);
  const target = resolved.kind === "union" ? resolved : shape;
  const earlier = target.kind === "union" ? target.variants : [{ ...target }];
  overwrite(target, { kind: "union", variants: [...earlier, addition] });
  return true;
}

function addKey(model: Model, object: ObjectShape, key: string, template: Shape): boolean {
  const existing = own(object.fields, key);
  if (existing) return widen(model, existing.shape, template);
  // An open object already takes the key, and naming it would narrow its values.
  if (object.rest) return false;
  object.fields[key] = { shape: instantiate(model, template) };
  return true;
}

function accept(model: Model, { at, shape }: PatchOf<"accept">, fields: Field[]): boolean[] {
  // When upstream gains a verb or action that we had added, the two become one.
  const known = at === "step" || at === "action" ? members(model, at) : [];
  const member = known.find(({ name }) => shape.kind === "object" && requiredKeys(shape)[0] === name);
  if (member && shape.kind === "object") {
    return [widen(model, member.field.shape, shapeOfKey(shape, member.name)!)];
  }
  return fields.map((field) => widen(model, field.shape, shape));
}

function acceptText(model: Model, patch: PatchOf<"acceptText">, fields: Field[]): boolean[] {
  const options = fields.flatMap(({ shape }) => alternatives(model, shape));
  const texts = options.flatMap((each) => (each.kind === "string" && !isVariable(each) ? [each] : []));
  return found(texts, `the text of ${patch.at}`).map((text) => {
    if (acceptsScalar(text, patch.sample)) return false;
    text.patterns = text.patterns?.map((pattern) => `${patch.pattern}|${pattern}`);
    return true;
  });
}

function addKeys(model: Model, { at, keys, where }: PatchOf<"addKeys">): boolean[] {
  const objects = objectsAt(model, at).filter((object) => {
    const field = where && own(object.fields, where.key);
    if (!where || !field?.required) return !where;
    return (
      where.is === undefined || alternatives(model, field.shape).some((each) => acceptsScalar(each, where.is))
    );
  });
  return found(objects, `the object at ${at}`).flatMap((object) =>
    Object.entries(keys).map(([key, shape]) => addKey(model, object, key, shape)),
  );
}

function substitute(model: Model, { at, required, substitute: other }: PatchOf<"substitute">): boolean[] {
  const objects = objectsAt(model, at).filter(({ fields }) => own(fields, required) && own(fields, other));
  return found(objects, `${at} with ${required} and ${other}`).map((object) => {
    if (!object.fields[required]?.required) return false;
    const variant = structuredClone(object);
    delete variant.fields[required]!.required;
    variant.fields[other]!.required = true;
    if (objects.some((each) => coverage(model)(each, variant))) return false;
    overwrite(object, { kind: "union", variants: [{ ...object }, variant] });
    return true;
  });
}

/** Returns whether each of the patch's targets changed. */
function apply(model: Model, patch: Patch): boolean[] {
  const fields = found(fieldsAt(model, patch.at), patch.at);
  switch (patch.op) {
    case "accept":
      return accept(model, patch, fields);
    case "acceptText":
      return acceptText(model, patch, fields);
    case "addKeys":
      return addKeys(model, patch);
    case "substitute":
      return substitute(model, patch);
    case "makeOptional":
      return fields.map((field) => field.required === true && delete field.required);
  }
}

export interface Overlaid {
  model: Model;
  /** Patches that changed nothing, because upstream has caught up. */
  needless: Patch[];
}

export function applyOverlay(upstream: Model, patches: Patch[], webhooks?: Webhooks): Overlaid {
  const model = structuredClone(upstream);
  const needless = patches.filter((patch) => {
    try {
      return !apply(model, patch).includes(true);
    } catch (cause) {
      const what = `the overlay patch at ${patch.at} ("${patch.reason}")`;
      throw new Error(
        `${what} has lost its target: ${(cause as Error).message}. Edit schema/overlay.ts, or pass --no-overlay`,
        { cause },
      );
    }
  });
  for (const [name, shape] of Object.entries(webhooks?.definitions ?? {})) {
    if (name in model.definitions)
      throw new Error(`upstream now defines ${name}, as schema/webhooks.ts does`);
    model.definitions[name] = instantiate(model, shape);
  }
  Object.assign(model.roots, structuredClone(webhooks?.roots));
  return { model: simplify(model), needless };
}
