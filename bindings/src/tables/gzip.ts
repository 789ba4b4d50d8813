import { isRefusal, refusal } from "../wire.ts";

/** Deflate packs at most about 1,000 to 1, so a slice of this size unpacks to no more than 17 MB. */
const SLICE = 16_384;
/** Enough of a file's start to tell what it holds. */
export const HEAD_BYTES = 1 << 18;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const joined = async (parts: Uint8Array[]) => new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer());

/** Unpacks a file a slice at a time. `check` hears its size so far and its first bytes, and stops it by throwing. */
export async function gunzip(bytes: Uint8Array, check: (size: number, head: Uint8Array) => void): Promise<Uint8Array> {
  let at = 0;
  const slices = new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(at, at + SLICE));
      at += SLICE;
    },
  });
  const reader = slices.pipeThrough<Uint8Array>(new DecompressionStream("gzip")).getReader();
  const parts: Uint8Array[] = [];
  let [size, checked] = [0, 0];
  let head: Uint8Array | undefined;
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      size += part.value.length;
      if (size < checked + HEAD_BYTES) continue;
      head ??= (await joined(parts)).subarray(0, HEAD_BYTES);
      check(size, head);
      checked = size;
    }
  } catch (cause) {
    if (!isRefusal(cause)) throw Object.assign(refusal("", "this gzip file is damaged, or cut short"), { cause });
    await reader.cancel();
    throw cause;
  }
  return joined(parts);
}
