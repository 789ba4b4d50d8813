// What scripts/bundle-packed.ts has compressed. Its modules of styles and lessons import their texts from here.
import script from "built:script";
import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "../../bindings/src/base64.ts";

/** It is empty until the engine has been unpacked. No view is drawn before that. */
export const texts: string[] = [];
/** What is to be done as soon as the texts are there. */
export const unpacked: (() => void)[] = [];

/** Resolves with the engine. */
export async function unpack(): Promise<ArrayBuffer> {
  const { base64, engineBytes } = script.packed;
  const bytes = await new Response(new XzReadableStream(new Blob([fromBase64(base64)]).stream())).arrayBuffer();
  texts.push(...new TextDecoder().decode(bytes.slice(engineBytes)).split("\0"));
  for (const act of unpacked) act();
  return bytes.slice(0, engineBytes);
}
