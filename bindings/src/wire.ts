// Values on their way into and out of WebAssembly. `convert.cpp` is the other half.

import { formatCount } from "./format.ts";
import { HANDLE_COLUMNS, handlesIn, listOf } from "./held-tables.ts";

type Packed = Float64Array & { columns: number };

/** Shorter lists cross as they are, so that a number in the wrong place is named in the error. */
const SHORTEST_PACKED = 16;
/** Deeper than any input that the core accepts. */
const DEEPEST = 24;

/**
 * What may cross in one call: the `keys` of an object, the `numbers` of a packed list, the `items` of any other list,
 * and the keys and items of all of them together. The core's own limits are tighter, and give the better message.
 */
export const MOST = { keys: 10_000, numbers: 20_000_000, items: 250_000, values: 1_000_000 };
export const TOO_MANY_VALUES = `there are too many values; the limit is ${formatCount(MOST.values)}, beside tables of numbers`;

/** A refusal of some input: a plain `Error` whose `path` names the value at fault. */
export type Refusal = Error & { path: string };

export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && "path" in error && !("syscall" in error);
}

export function refusal(path: string, reason: string): Refusal {
  return Object.assign(new Error(path ? `${path}: ${reason}` : reason), { path });
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A gap in a table is `null` here, and `kGap` of `core/base/gap.hpp` in a packed table. These are its two halves. */
const GAP = [1, 0x7ff80000] as const;

const halvesAt = (numbers: Float64Array, index: number) =>
  new Uint32Array(numbers.buffer, numbers.byteOffset + 8 * index, 2);

/** False if the list holds anything but numbers and gaps. */
export function copyNumbers(list: ArrayLike<unknown>, to: Float64Array, offset: number): boolean {
  for (let index = 0; index < list.length; index++) {
    const item = list[index];
    if (typeof item === "number") to[offset + index] = item;
    else if (item === null) halvesAt(to, offset + index).set(GAP);
    else return false;
  }
  return true;
}

function checkCount(path: string, count: number, noun: keyof typeof MOST): void {
  if (count <= MOST[noun]) return;
  throw refusal(path, `has ${formatCount(count)} ${noun}; the limit is ${formatCount(MOST[noun])}`);
}

/** A long list of numbers, or of equally long lists of them, as one array. */
function packNumbers(list: ArrayLike<unknown>, path: string): Packed | undefined {
  const first = list[0];
  const columns = isList(first) ? first.length : 0;
  const size = list.length * Math.max(columns, 1);
  const startsWithNumber = isList(first)
    ? typeof first[0] === "number" || first[0] === null
    : typeof first === "number";
  if (size < SHORTEST_PACKED || !startsWithNumber) return;
  // Every row is measured before the array is made, since one long first row would otherwise decide its size.
  const rows = (columns === 0 ? [list] : list) as ArrayLike<ArrayLike<unknown>>;
  const width = size / rows.length;
  for (let index = 0; index < rows.length; index++) {
    if (!isList(rows[index]) || rows[index]?.length !== width) return;
  }
  // Only a table has gaps. In a plain list, such as `roles`, a null may mean something else.
  if (columns === 0 && Array.prototype.includes.call(list, null)) return;
  checkCount(path, size, "numbers");
  const numbers = Object.assign(new Float64Array(size), { columns });
  for (let index = 0; index < rows.length; index++) {
    if (!copyNumbers(rows[index] as ArrayLike<unknown>, numbers, index * width)) return;
  }
  return numbers;
}

/** A value as the core takes it. One that is too large to be valid is refused here, because crossing is the slow part. */
export function pack(whole: unknown): unknown {
  let values = 0;
  const admit = (path: string, count: number, noun: "items" | "keys") => {
    checkCount(path, count, noun);
    values += count;
    if (values > MOST.values) throw refusal(path, TOO_MANY_VALUES);
  };
  const packValue = (value: unknown, path: string, depth: number): unknown => {
    if (typeof value === "number") return value;
    // Half of a surrogate pair would swallow the character after it on the way to UTF-8.
    if (typeof value === "string") return value.toWellFormed();
    if (depth > DEEPEST) throw refusal(path, "is nested too deeply, or contains itself");
    if (["function", "symbol", "bigint"].includes(typeof value)) {
      throw refusal(path, `expected a JSON value, got a ${typeof value}`);
    }
    if (typeof value !== "object" || value === null) return value;
    if (isList(value)) {
      const packed = packNumbers(value, path);
      if (packed) return packed;
      admit(path, value.length, "items");
      return Array.from(value, (item, index) =>
        typeof item === "number" ? item : packValue(item, `${path}[${index}]`, depth + 1),
      );
    }
    // A promise, a map or a date has no keys of its own, and would pass for `{}`.
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (kind !== "Object" && kind !== "Module") throw refusal(path, `expected a JSON value, got a ${kind}`);
    admit(path, Object.keys(value).length, "keys");
    const given = Object.entries(value).filter(([, member]) => member !== undefined);
    const handles = handlesIn(value);
    return Object.fromEntries(
      given.map(([key, member]) => [
        key,
        handles?.get(key) ?? packValue(member, path ? `${path}.${key}` : key, depth + 1),
      ]),
    );
  };
  return packValue(whole, "", 0);
}

function sliceNumbers(numbers: Float64Array, start: number, length: number): (number | null)[] {
  const list = new Array<number | null>(length);
  for (let index = 0; index < length; index++) {
    const number = numbers[start + index] as number;
    list[index] = Number.isNaN(number) && halvesAt(numbers, start + index)[0] === GAP[0] ? null : number;
  }
  return list;
}

export function unpack(value: unknown): unknown {
  if (typeof value !== "object" || value === null || value instanceof Float32Array) return value;
  if (value instanceof Float64Array) {
    const { columns, length } = value as Packed;
    if (columns === HANDLE_COLUMNS) return listOf(value);
    if (columns === 0) return sliceNumbers(value, 0, length);
    const rows = new Array<(number | null)[]>(length / columns);
    for (let row = 0; row < rows.length; row++) rows[row] = sliceNumbers(value, row * columns, columns);
    return rows;
  }
  const members = value as Record<string, unknown>;
  for (const key of Object.keys(members)) members[key] = unpack(members[key]);
  return members;
}

type Functions<Calls> = Record<keyof Calls, (argument: never) => unknown>;

/** The core's functions as Embind has them: each takes one packed value, and returns another or an `Error`. */
export type Bound<Calls> = Record<keyof Calls, (argument: unknown) => unknown>;

/** Calls one of the core's functions by name, with the argument and result that its C++ declaration gives it. */
export type Ask<Calls extends Functions<Calls>> = <Name extends keyof Calls>(
  name: Name,
  ...argument: Parameters<Calls[Name]>
) => ReturnType<Calls[Name]>;

export function asker<Calls extends Functions<Calls>>(target: () => Bound<Calls>): Ask<Calls> {
  return (name: keyof Calls, argument?: unknown) => {
    const answer = target()[name](pack(argument));
    if (answer instanceof Error) throw answer;
    return unpack(answer) as never;
  };
}
