const texts = new WeakMap<object, string>();

/** A value as JSON. State is compared by its text at every drawing and may hold a table, so each object is written once. */
export function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(JSON.stringify(value));
  if (!texts.has(value)) texts.set(value, JSON.stringify(value));
  return texts.get(value) as string;
}
