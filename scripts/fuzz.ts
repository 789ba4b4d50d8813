import { mkdirSync, rmSync } from "node:fs";
import { compile } from "./compile.ts";
import { announce, run } from "./shell.ts";

const FOUND = "build/fuzz";
const USUAL_FLAGS = ["-seed=1", "-max_len=2048", "-verbosity=0", "-print_funcs=0", `-artifact_prefix=${FOUND}/`];
const TARGETS = [
  { name: "fuzz_readers", runs: 5000, seeds: ["tests/fuzz/corpus", "examples/experiments", "examples/challenges"] },
  { name: "fuzz_tables", runs: 30_000, seeds: ["tests/node/tables"] },
  { name: "fuzz_formulas", runs: 100_000, seeds: ["tests/fuzz/formulas"] },
];

/**
 * A short seeded run of libFuzzer on each target. Later flags win, so `-runs=-1 -max_total_time=600 -seed=0`
 * makes them long and random. An input that fails is left in build/fuzz.
 */
export function fuzz(flags: string[] = []): void {
  for (const { name, runs, seeds } of TARGETS) {
    compile("native", [name]);
    announce(`Running ${name}`);
    const corpus = `${FOUND}/${name}`;
    // What an earlier run found would change this one's course.
    rmSync(corpus, { recursive: true, force: true });
    mkdirSync(corpus, { recursive: true });
    run(`build/native/tests/fuzz/${name}`, [...USUAL_FLAGS, `-runs=${runs}`, ...flags, corpus, ...seeds]);
  }
}
