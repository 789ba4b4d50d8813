/** Each byte of a piece is an argument of one call. Pieces of a multiple of three bytes need no padding between them. */
const PIECE = 3 * 2048;

export function toBase64(bytes: Uint8Array | number[]): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE)
    text += btoa(String.fromCharCode.apply(null, bytes.slice(at, at + PIECE) as number[]));
  return text;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
