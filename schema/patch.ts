import type { Scalar, Shape } from "./model.ts";

/** Every operation only widens: what upstream accepts stays accepted. */
export type Operation =
  /** Accepts another form of the value. */
  | { op: "accept"; shape: Shape }
  /** Accepts more strings where a pattern limits them. `sample` is one that upstream refuses. */
  | { op: "acceptText"; pattern: string; sample: string }
  /** Adds optional keys, to every variant of the object or to those with the required key `where.key`. */
  | { op: "addKeys"; keys: Record<string, Shape>; where?: { key: string; is?: Scalar } }
  | { op: "makeOptional" }
  /** Lets the object do without `required` when it has `substitute`. */
  | { op: "substitute"; required: string; substitute: string };

export type Patch = Operation & {
  /** A path as users think of it, such as `ai.params.attention_timeout`, `action.hold` or `step`. */
  at: string;
  reason: string;
  evidence: string;
};
