// Puts the engine's functions in an order in which each resembles the one before it. The compressor then finds its
// matches nearby, where they cost fewer bits. No instruction changes, apart from the numbers of the functions.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { ensureOptimizer } from "./toolchain.ts";

/** Two functions are alike if they share many runs of this many bytes. */
const RUN = 4;
/** A run that more functions than this have says little, and costs much time. */
const COMMON = 300;
/** How much each earlier function still counts, against the one after it. */
const DECAY = 0.75;

const CODE_SECTION = 10;
const FEATURES = [
  "simd",
  "exception-handling",
  "bulk-memory",
  "nontrapping-float-to-int",
  "multivalue",
  "reference-types",
];

/** WebAssembly writes a number in groups of seven bits, lowest first (LEB128). */
const leb = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);
const sized = (bytes: number[]) => [...leb(bytes.length), ...bytes];

function functionBodies(wasm: Buffer): Buffer[] {
  let at = 8;
  const number = (): number => {
    const byte = wasm.readUInt8(at++);
    return byte < 128 ? byte : (byte & 127) + 128 * number();
  };
  const next = () => {
    const size = number();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (number() !== CODE_SECTION) next();
  number();
  return Array.from({ length: number() }, next);
}

/** From the first function on, always takes the one that is most like the last few. */
function byLikeness(bodies: Buffer[]): number[] {
  const owners = new Map<number, number[]>();
  const runs = bodies.map((body, index) => {
    const own: number[][] = [];
    for (let at = 0; at + RUN <= body.length; at++) {
      const run = body.readUIntLE(at, RUN);
      const list = owners.get(run) ?? [];
      if (list.length === 0) owners.set(run, list);
      if (list.at(-1) === index) continue;
      list.push(index);
      own.push(list);
    }
    return own;
  });
  // Otherwise a long function would resemble every other.
  const scales = runs.map(({ length }) => (1 + length) ** -0.75);
  const scores = new Float64Array(bodies.length);
  const order: number[] = [];
  for (let last = 0; order.push(last) < bodies.length; ) {
    scores[last] = -Infinity;
    for (const list of runs[last] ?? []) {
      if (list.length > COMMON) continue;
      for (const other of list) (scores[other] as number) += (scales[last] as number) * (scales[other] as number);
    }
    for (let index = 0; index < scores.length; index++) {
      (scores[index] as number) *= DECAY;
      if ((scores[index] as number) > (scores[last] as number)) last = index;
    }
  }
  return order;
}

/** Binaryen renumbers the functions. It can sort them by name, so each is named after its place. */
export function orderFunctions(file: string, out: string): void {
  const wasm = readFileSync(file);
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
  const text = (words: string) => sized([...Buffer.from(words)]);
  const names: number[][] = [];
  for (const [place, index] of byLikeness(functionBodies(wasm)).entries()) {
    names[index] = [...leb(imported.length + index), ...text(`f${1e6 + place}`)];
  }
  const section = [0, ...sized([...text("name"), 1, ...sized([...leb(names.length), ...names.flat()])])];
  writeFileSync(out, Buffer.concat([wasm, Buffer.from(section)]));
  // Without the last two, it would write the code back less tightly than it found it.
  const passes = ["--reorder-functions-by-name", "--strip-debug", "--optimize-level=2", "--optimize-stack-ir"];
  execFileSync(`${ensureOptimizer()}/bin/wasm-opt`, [
    out,
    "-o",
    out,
    ...passes,
    ...FEATURES.map((name) => `--enable-${name}`),
  ]);
}
