import { isCleanCallingDocumentPart } from "../../../generated/calling/guards.ts";
import { isCleanMessagingDocumentPart } from "../../../generated/messaging/guards.ts";
import { deprecationAdvice, keyAdvice, patternAdvice, type Advice } from "../../../schema/advice.ts";
import { legacyBlanks, legacyKeys, legacyStrings } from "../../../schema/legacy.ts";
import type { ArrayShape, Dialect, Model, ObjectShape, Shape } from "../../../schema/model.ts";
import { modelOf } from "../../model/embedded.ts";
import {
  alternatives,
  familiesByObject,
  fieldsAt,
  members,
  objectsAt,
  requiredKeys,
  type Alternative,
  type Family,
  type Member,
} from "../../model/navigate.ts";

/** What a shape accepts, sorted by kind. */
export interface Kinds {
  options: Alternative[];
  isAny: boolean;
  isEnum: boolean;
  lists: ArrayShape[];
  objects: ObjectShape[];
}

function kindsOf(options: Alternative[]): Kinds {
  return {
    options,
    isAny: options.some((each) => each.kind === "any"),
    isEnum: options.every((each) => each.kind === "enum"),
    lists: options.filter((each) => each.kind === "array"),
    objects: options.filter((each) => each.kind === "object"),
  };
}

const required = new WeakMap<ObjectShape, readonly string[]>();

/** `requiredKeys`, remembered. Only for a finished model: the overlay changes what is required. */
export function requiredOf(object: ObjectShape): readonly string[] {
  let keys = required.get(object);
  if (!keys) required.set(object, (keys = requiredKeys(object)));
  return keys;
}

const keyLists = new WeakMap<ObjectShape | ObjectShape[], readonly string[]>();

/** The keys of some variants, the required ones first. Remembered likewise. */
export function keysOf(objects: ObjectShape[]): readonly string[] {
  const owner = objects.length === 1 ? objects[0]! : objects;
  let keys = keyLists.get(owner);
  if (!keys) {
    keys = [
      ...new Set([...objects.flatMap(requiredOf), ...objects.flatMap(({ fields }) => Object.keys(fields))]),
    ];
    keyLists.set(owner, keys);
  }
  return keys;
}

/** A model, indexed for explaining. Our advice is filed under the shapes that it is about. */
export class Knowledge {
  readonly model: Model;
  /** The generated guards, where the model has them. What they pass needs no explaining. */
  readonly isClean: ((definition: string, value: unknown) => boolean) | undefined;
  readonly members: Record<Family, Map<string, Member>>;
  readonly familyOf: Map<Shape, Family>;
  readonly keyAdvice: Map<Shape, Map<string, Advice>>;
  readonly deprecationAdvice: Map<Shape, Map<string, Advice>>;
  readonly legacyKeys: Map<Shape, Map<string, string>>;
  readonly legacyStrings: Map<Shape, string>;
  readonly legacyBlanks: Map<Shape, string>;
  readonly patternAdvice: Map<Shape, string>;
  readonly #verbs: Member[];
  readonly #kinds = new WeakMap<Shape, Kinds>();

  constructor(model: Model, isClean?: Knowledge["isClean"]) {
    this.model = model;
    this.isClean = isClean;
    const index = (family: Family): Map<string, Member> =>
      new Map(members(model, family).map((member) => [member.name, member]));
    this.familyOf = familiesByObject(model);
    this.members = { step: index("step"), action: index("action") };
    this.#verbs = [...this.members.step.values()];
    this.keyAdvice = this.#byObjectAndKey(keyAdvice[model.dialect]);
    this.deprecationAdvice = this.#byObjectAndKey(deprecationAdvice);
    this.legacyKeys = this.#byObjectAndKey(legacyKeys);
    this.legacyStrings = this.#byShape(legacyStrings, (shape) => [shape]);
    this.legacyBlanks = this.#byShape(legacyBlanks, (shape) => this.options(shape));
    this.patternAdvice = this.#byShape(patternAdvice, (shape) => this.options(shape));
  }

  options(shape: Shape): Alternative[] {
    return this.kinds(shape).options;
  }

  kinds(shape: Shape): Kinds {
    let kinds = this.#kinds.get(shape);
    if (!kinds) this.#kinds.set(shape, (kinds = kindsOf(alternatives(this.model, shape))));
    return kinds;
  }

  #byShape(table: Record<string, string>, expand: (shape: Shape) => Shape[]): Map<Shape, string> {
    const entries = Object.entries(table).flatMap(([path, text]) =>
      fieldsAt(this.model, path, this.#verbs).flatMap(({ shape }) =>
        expand(shape).map((each) => [each, text] as const),
      ),
    );
    return new Map(entries);
  }

  #byObjectAndKey<Value>(table: Record<string, Value>): Map<Shape, Map<string, Value>> {
    const index = new Map<Shape, Map<string, Value>>();
    for (const [path, value] of Object.entries(table)) {
      const dot = path.lastIndexOf(".");
      for (const object of objectsAt(this.model, path.slice(0, dot), this.#verbs)) {
        index.set(object, (index.get(object) ?? new Map<string, Value>()).set(path.slice(dot + 1), value));
      }
    }
    return index;
  }
}

const embedded: Partial<Record<Dialect, Knowledge>> = {};

export function knowledgeOf(dialect: Dialect): Knowledge {
  const isClean = dialect === "calling" ? isCleanCallingDocumentPart : isCleanMessagingDocumentPart;
  return (embedded[dialect] ??= new Knowledge(modelOf(dialect), isClean));
}
