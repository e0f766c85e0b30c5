const TEMPLATE_OPENING = /([$%@])\{/g;

/** Breaks each `${`, `%{` and `@{` with a space, so that a request's text stays text inside a document. */
export function defuseText(text: string): string {
  return text.includes("{") ? text.replace(TEMPLATE_OPENING, "$1 {") : text;
}

export function defuseFields(fields: Readonly<Record<string, string>>): Record<string, string> {
  let plain = true;
  for (const name in fields) plain &&= !name.includes("{") && !fields[name]!.includes("{");
  if (plain) return { ...fields };
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [defuseText(name), defuseText(value)]),
  );
}

const MAY_HOLD_TEMPLATE = /[$%@]\{|\\u00(?:24|25|40|7b)/i;

/** `text` is the JSON that `body` was parsed from. Outside a string, no brace follows those signs. */
export function defuseBody<Body>(body: Body, text: string): Body {
  return MAY_HOLD_TEMPLATE.test(text) ? (JSON.parse(defuseText(JSON.stringify(body))) as Body) : body;
}
