// What a page of its own remembers between visits. Storage throws in a sandboxed frame, and what it holds may be
// damaged; then it is as if nothing had been stored.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`mlp-playground.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`mlp-playground.${key}`, JSON.stringify(value));
  } catch {
    // Without storage, it lasts as long as the page.
  }
}

export const recallTheme = (): string | undefined => ["light", "dark"].find((theme) => theme === recall("theme"));
export const rememberTheme = (theme: string): void => remember("theme", theme);
