// What a page of its own remembers between visits. Storage throws in a sandboxed frame, and what it holds may be
// damaged; then it is as if nothing had been stored.

/** What is kept in sessionStorage lasts as long as the tab. */
type Place = "localStorage" | "sessionStorage";

export function recall(key: string, place: Place = "localStorage"): unknown {
  try {
    return JSON.parse(globalThis[place].getItem(`mlp-playground.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown, place: Place = "localStorage"): void {
  try {
    globalThis[place].setItem(`mlp-playground.${key}`, JSON.stringify(value));
  } catch {
    // Without storage, it lasts as long as the page.
  }
}

export const recallTheme = (): string | undefined => ["light", "dark"].find((theme) => theme === recall("theme"));
export const rememberTheme = (theme: string): void => remember("theme", theme);
