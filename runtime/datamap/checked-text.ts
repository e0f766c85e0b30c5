/** The compile-time check of templates. Text that is not a literal, and replies without a type, always pass. */

/** What a template may name. `never` for `reply` or `item` means that there is none at that stage. */
export interface Visible {
  /** `never` while no parameter is known to the compiler. */
  args: string;
  reply: unknown;
  item: unknown;
}

/** The innermost templates: one whose path holds another cannot be followed. */
type BodiesIn<Text, Found = never> = Text extends `${infer Before}{${infer After}`
  ? BodiesIn<After, Found | (Before extends `${string}${"$" | "%"}` ? BodyAt<After> : never)>
  : Found;

type BodyAt<Text> = Text extends `${infer Body}}${string}`
  ? Body extends `${string}{${string}`
    ? never
    : Body
  : never;

type PathOf<Body> = Body extends `${infer Prefix}:${infer Rest}`
  ? Prefix extends "lc" | "enc" | "fmt_ph" | "url"
    ? PathOf<Rest>
    : Body
  : Body;

type FirstName<Path> = Path extends `${infer Name}.${string}` | `${infer Name}[${string}` ? Name : Path;

/** A sample's `null` or `{}` says nothing of what may stand there. */
type IsOpen<Value> = unknown extends Value
  ? true
  : [Value] extends [never]
    ? false
    : [Value] extends [null | undefined]
      ? true
      : object extends Required<Value>
        ? true
        : false;

type Named<Value, Name extends string> = Value extends readonly unknown[]
  ? never
  : Value extends object
    ? string extends keyof Value
      ? Value[keyof Value]
      : {
          [Key in keyof Value]-?: Lowercase<`${Key & (string | number)}`> extends Name ? Value[Key] : never;
        }[keyof Value]
    : never;

type Field<Value, Name extends string> = IsOpen<Value> extends true ? unknown : Named<Value, Lowercase<Name>>;

export type ItemOf<List> =
  IsOpen<List> extends true ? unknown : List extends readonly (infer Item)[] ? Item : never;

/** The type at a path, or `never`. */
type At<Value, Path> = Path extends `${infer Head}.${infer Rest}`
  ? At<At<Value, Head>, Rest>
  : Path extends `${infer Name}[${string}]`
    ? ItemOf<Field<Value, Name>>
    : Field<Value, Path & string>;

type ReplyAt<Reply, Path> = Path extends `response[${infer Rest}`
  ? At<unknown extends Reply ? unknown : { array: Reply }, `array[${Rest}`>
  : Path extends `response.${infer Rest}`
    ? At<Reply extends readonly unknown[] ? { array: Reply } : Reply, Rest>
    : never;

type ValueFault<Value, Path extends string> = [Value] extends [never]
  ? `There is nothing at ${Path}`
  : IsOpen<Value> extends true
    ? never
    : [NonNullable<Value>] extends [readonly (number | boolean)[]]
      ? never
      : [NonNullable<Value>] extends [object]
        ? `${Path} is a whole object or list: name one part of it`
        : never;

type PathFault<Path, Scope extends Visible> = Path extends `args.${infer Rest}`
  ? [Scope["args"]] extends [never]
    ? never
    : [Extract<Lowercase<FirstName<Rest> & string>, Lowercase<Scope["args"]>>] extends [never]
      ? `No parameter is declared for args.${Rest}`
      : never
  : Path extends `response${"." | "["}${string}`
    ? [Scope["reply"]] extends [never]
      ? `Only a webhook's output sees ${Path}`
      : ValueFault<ReplyAt<Scope["reply"], Path>, Path>
    : Path extends `${"foreach" | "this"}.${infer Rest}`
      ? ValueFault<At<Scope["item"], Rest>, Path>
      : Path extends `match.${number}`
        ? "A pattern's groups are not captured: use the argument"
        : Path extends "foreach_index" | "foreach_count"
          ? "foreach keeps no count"
          : never;

/** The literal strings in JSON data, down to a depth that keeps recursive types finite. */
export type StringsIn<Data, Depth extends unknown[] = []> = Data extends string
  ? Data
  : Depth["length"] extends 6
    ? never
    : Data extends readonly (infer Item)[]
      ? StringsIn<Item, [...Depth, 0]>
      : Data extends object
        ? StringsIn<Data[keyof Data], [...Depth, 0]>
        : never;

type Faults<Text, Scope extends Visible> = PathFault<PathOf<BodiesIn<Text>>, Scope>;

/** `Value` if every template in `Text` can be filled; otherwise a message, which the compiler then quotes. */
export type Checked<Value, Text, Scope extends Visible> = [Faults<Text, Scope>] extends [never]
  ? Value
  : Faults<Text, Scope>;

/** The type of the items of the list that `${response.results}`, or the bare `results`, names. */
export type ItemAt<Reply, Text> = string extends Text
  ? unknown
  : ItemOf<
      ReplyAt<
        Reply,
        Text extends `\${${infer Path}}`
          ? Path extends "response"
            ? "response.array"
            : Path
          : `response.${Text & string}`
      >
    >;
