/** For a few thousand bytes at most, since each is an argument of one call. */
export const toBase64 = (bytes: ArrayLike<number>): string => btoa(String.fromCharCode.apply(null, bytes as number[]));

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
