import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { compile, configure } from "./compile.ts";
import { writeCoreTypes } from "./core-types.ts";
import { checkIncludes } from "./includes.ts";
import { announce, run, runPackage } from "./shell.ts";
import { ensurePrefix, ensureToolchain } from "./toolchain.ts";

// Before version 22, clang-tidy spends most of its time on the libraries' headers.
const TIDY = ["clang-tools=22", "clang=22"];

export function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

const cppFiles = () =>
  ["core", "bindings", "examples", "tests"].flatMap((folder) => filesIn(folder, /^(?!.*node_modules).*\.[ch]pp$/));

export function format(): void {
  ensureToolchain().run("clang-format", ["-i", ...cppFiles()]);
  runPackage("biome", ["check", "--write"]);
}

export function lint(): void {
  const toolchain = ensureToolchain();
  announce("Biome");
  runPackage("biome", ["check", "--error-on-warnings"]);
  writeCoreTypes();
  announce("tsc");
  runPackage("tsc", []);
  announce("The direction of includes");
  checkIncludes(filesIn("core", /\.[ch]pp$/));
  announce("actionlint");
  run(join(ensurePrefix("actionlint", ["actionlint=1.7.12"]), "bin", "actionlint"), filesIn(".github", /\.yml$/));
  announce("clang-format");
  toolchain.run("clang-format", ["--dry-run", "--Werror", ...cppFiles()]);

  // The engine's build puts Emscripten's headers in place for the bindings.
  compile("wasm");
  announce("clang-tidy");
  const bin = join(ensurePrefix("tidy", TIDY), "bin");
  const tidy = (tree: "lint" | "wasm", files: string, ...flags: string[]) => {
    const options = ["-quiet", "-j", String(availableParallelism()), "-p", configure(tree)];
    const command = [join(bin, "run-clang-tidy"), "-clang-tidy-binary", join(bin, "clang-tidy"), ...options];
    toolchain.run("python3", [...command, ...flags.map((flag) => `-extra-arg=${flag}`), files]);
  };
  tidy("lint", "\\.cpp$");
  const sysroot = toolchain.output("em-config", ["CACHE"]).concat("/sysroot");
  tidy(
    "wasm",
    "/(bindings/embind|tests/bench)/",
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  );
}
