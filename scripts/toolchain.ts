import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { announce, findProgram, run, TaskError } from "./shell.ts";

const COMPILERS = [
  "emscripten=4.0.9",
  "xtensor=0.27.1",
  "xsimd=13.2.0",
  "catch2=3.16.0",
  "nlohmann_json=3.12.0",
  "clang-tools=21",
  "compiler-rt=21",
  "cmake",
  "ninja",
];
// Emscripten's package pins binaryen 117, which lacks options that Emscripten passes at -O3.
const OPTIMIZER = ["binaryen=121"];
// They give the names of a struct's members and of an enum's values.
const REFLECTION = ["libboost-headers=1.91.0", "magic_enum=0.9.8"];

export interface Toolchain {
  prefix: string;
  /** The prefixes that hold C++ libraries. */
  libraries: string[];
  /** Runs one of its programs. Only that process sees the prefix, whose own Node must not replace the user's. */
  run(program: string, args: string[]): void;
  output(program: string, args: string[]): string;
}

function findInstaller(): string {
  const found = findProgram("micromamba", process.env.MAMBA_EXE, "mamba", "conda", process.env.CONDA_EXE);
  if (found) return found;
  throw new TaskError(
    "Building needs micromamba, mamba or conda to install the C++ toolchain, and none is on the PATH.\n" +
      "Get micromamba (`brew install micromamba`, or see " +
      "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html), then run this again.",
  );
}

/** A conda-forge prefix in the user's cache, named by its contents so that every clone shares it. */
export function ensurePrefix(name: string, packages: string[]): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const digest = createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 8);
  const prefix = join(cache, "mlp-playground", `${name}-${digest}`);
  const stamp = join(prefix, ".complete");
  if (existsSync(stamp)) return prefix;

  const installer = findInstaller();
  announce(`Installing ${packages.join(", ")} from conda-forge into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(stamp, "");
  return prefix;
}

export const ensureOptimizer = (): string => ensurePrefix("binaryen", OPTIMIZER);

export function ensureToolchain(): Toolchain {
  if (process.platform === "linux" && process.arch !== "x64") {
    throw new TaskError(
      `Building needs Emscripten, which conda-forge does not have for Linux on ${process.arch}.\n` +
        "Run `npm pack` on x86-64 Linux or on macOS: the tarball installs and runs here.",
    );
  }
  const prefix = ensurePrefix("compilers", COMPILERS);
  const bin = join(prefix, "bin");
  const env = {
    PATH: `${bin}${delimiter}${process.env.PATH}`,
    EM_BINARYEN_ROOT: ensureOptimizer(),
  };
  return {
    prefix,
    libraries: [prefix, ensurePrefix("reflection", REFLECTION)],
    run: (program, args) => run(join(bin, program), args, env),
    output: (program, args) =>
      execFileSync(join(bin, program), args, {
        env: { ...process.env, ...env },
        encoding: "utf8",
        maxBuffer: Infinity,
      }).trim(),
  };
}
