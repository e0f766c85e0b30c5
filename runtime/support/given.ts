/** A copy without the fields that are `undefined`. */
export function given<Fields extends object>(fields: Fields): Fields {
  const copy: Partial<Fields> = {};
  for (const key in fields) if (fields[key] !== undefined) copy[key] = fields[key];
  return copy as Fields;
}
