// IDX, the format of MNIST and its relatives: two zero bytes, the type of the values, the number of dimensions, each
// dimension's size as a big-endian 32-bit number, and then the values.
import type { Engine } from "../../engine.ts";
import { formatCount } from "../../format.ts";
import { refusal } from "../../wire.ts";
import { checkPictureLimits, type PictureSet } from "./picture-set.ts";

const UNSIGNED_BYTES = 0x08;
const LAST_TYPE = 0x0e;

export const isIdx = ([first, second, type = 0, dimensions = 0]: Uint8Array): boolean =>
  first === 0 && second === 0 && type >= UNSIGNED_BYTES && type <= LAST_TYPE && dimensions > 0;

interface Header {
  count: number;
  /** Only pictures have a size. */
  height?: number;
  width?: number;
  start: number;
  end: number;
}

/** Reads the start of a file that has `size` bytes so far, and refuses it if it is past a limit. */
export function readIdxHeader(engine: Engine, head: Uint8Array, size: number): Header {
  const [, , type, dimensions = 0] = head;
  if (type !== UNSIGNED_BYTES) throw refusal("", "this IDX file's values are not unsigned bytes");
  if (dimensions !== 1 && dimensions !== 3)
    throw refusal("", `this IDX file has ${dimensions} dimensions; pictures have 3, and labels 1`);
  const start = 4 + 4 * dimensions;
  if (head.length < start) throw refusal("", "this IDX file is cut short");
  const view = new DataView(head.buffer, head.byteOffset);
  const [count = 0, height, width] = Array.from({ length: dimensions }, (_, at) => view.getUint32(4 + 4 * at));
  checkPictureLimits(engine, count, width ?? 1, height ?? 1);
  const end = start + count * (width ?? 1) * (height ?? 1);
  if (end === start) throw refusal("", "this IDX file is empty");
  if (size > end)
    throw refusal("", `this IDX file is longer than the ${formatCount(end)} bytes that its header states`);
  return { count, height, width, start, end };
}

/**
 * A file of pictures with its file of labels, in any order. Of two such pairs the smaller is for testing, or else the
 * later. A file of pictures alone has no labels.
 */
export function readIdx(engine: Engine, contents: Uint8Array[]): PictureSet {
  const files = contents.map((bytes) => {
    const header = readIdxHeader(engine, bytes, bytes.length);
    if (bytes.length < header.end) {
      const sizes = `${formatCount(bytes.length)} of its ${formatCount(header.end)} bytes`;
      throw refusal("", `an IDX file is cut short: it has ${sizes}`);
    }
    return { ...header, values: bytes.subarray(header.start) };
  });
  files.sort((a, b) => b.count - a.count);
  const [images, labels] = [files.filter(({ width }) => width), files.filter(({ width }) => !width)];
  const { width = 0, height = 0, count = 0 } = images[0] ?? {};
  if (count === 0)
    throw refusal("", "these are only labels; open the file of pictures and its file of labels together");
  if (images.length > 2) throw refusal("", "expected one file of pictures to train on, and at most one to test on");
  if (images.some((file) => file.width !== width || file.height !== height))
    throw refusal("", "the training and test pictures differ in size");
  const counts = (some: Header[]) => some.map((file) => formatCount(file.count)).join(" and ");
  if (labels.length > 0 && counts(images) !== counts(labels))
    throw refusal("", `the files hold ${counts(images)} pictures, but ${counts(labels)} labels`);
  checkPictureLimits(engine, count + (images[1]?.count ?? 0), width, height);

  const size = width * height;
  const pictures = images.flatMap(({ count: length, values }) =>
    Array.from({ length }, (_, at) => values.subarray(at * size, (at + 1) * size)),
  );
  const tested = pictures.length - count;
  return {
    width,
    height,
    pictures,
    labels: labels.length > 0 ? labels.flatMap(({ values }) => Array.from(values, String)) : undefined,
    split: tested > 0 ? pictures.map((_, at) => (at < count ? "train" : "test")) : undefined,
    notes:
      tested > 0
        ? [`${formatCount(count)} are for training, and the other pair's ${formatCount(tested)} for testing.`]
        : [],
  };
}
