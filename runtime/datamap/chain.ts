import type { WireForeach } from "./webhook-draft.ts";

// A chain of calls tells the compiler what it has declared through these marks, which no object really has.
export type Declares<Name extends string> = {
  readonly "~args": string extends Name ? Record<string, true> : Record<Name, true>;
};
export type Iterates<Item> = { readonly "~item": [Item] };
export type AlwaysRequests = { readonly "~requests": true };

type ArgsOf<Self> = Self extends { "~args": infer Args } ? keyof Args & string : never;
export type CallScope<Self> = { args: ArgsOf<Self>; reply: never; item: never };
export type ReplyScope<Self, Reply> = {
  args: ArgsOf<Self>;
  reply: Reply;
  item: Self extends Iterates<infer Item> ? Item : unknown;
};

export type TypedForeach<List, Text> = Omit<WireForeach, "input_key" | "append"> & {
  input_key: List;
  append: Text;
};

export const SECOND_WEBHOOK =
  "Only one webhook runs, even if it fails: use fallbackOutput(), a second DataMap, or requireArgs on the first";

export type Method<Self> = Self extends AlwaysRequests ? typeof SECOND_WEBHOOK : "GET" | "POST";
