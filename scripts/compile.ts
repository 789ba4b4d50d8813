import { existsSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { announce } from "./shell.ts";
import { ensureToolchain } from "./toolchain.ts";

const NATIVE = ["-DCMAKE_CXX_COMPILER=clang++", "-DMLP_TESTS=ON"];

const TREES = {
  wasm: { launcher: ["emcmake", "cmake"], options: ["-DCMAKE_BUILD_TYPE=Release"] },
  native: { launcher: ["cmake"], options: NATIVE },
  // Never built: it tells clang-tidy how each file is compiled.
  lint: { launcher: ["cmake"], options: [...NATIVE, "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"] },
} as const;

/** Configures a CMake build tree, unless this toolchain already has, and returns its folder. */
export function configure(tree: keyof typeof TREES): string {
  const { libraries, run } = ensureToolchain();
  const prefixes = libraries.join(";");
  const folder = `build/${tree}`;
  if (existsSync(`${folder}/build.ninja`) && readFileSync(`${folder}/CMakeCache.txt`, "utf8").includes(prefixes)) {
    return folder;
  }
  rmSync(folder, { recursive: true, force: true });
  const [program, ...args] = TREES[tree].launcher;
  const paths = [`-DCMAKE_PREFIX_PATH=${prefixes}`, `-DCMAKE_FIND_ROOT_PATH=${prefixes}`];
  run(program, [...args, "-B", folder, "-G", "Ninja", "--log-level=WARNING", ...paths, ...TREES[tree].options]);
  return folder;
}

export function compile(tree: keyof typeof TREES, targets: string[] = ["all"]): void {
  const folder = configure(tree);
  announce(`Compiling the C++ in ${folder} (the first time takes a few minutes)`);
  const jobs = String(availableParallelism());
  ensureToolchain().run("cmake", ["--build", folder, "--parallel", jobs, "--target", ...targets]);
}
