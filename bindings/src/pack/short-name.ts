/** A name for an exercise that follows from its text, for a course system to tell exercises apart by. */
export function shortName(text: string): string {
  const hash = new TextEncoder().encode(text).reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0);
  return `mlp-playground-${hash}`;
}
