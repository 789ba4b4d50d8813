import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TaskError } from "./shell.ts";
import { ensureToolchain } from "./toolchain.ts";

interface Work {
  name: string;
  license: string;
  file: string;
}

/** conda installs these headers without their licences, so scripts/licenses keeps them. */
const HEADER_LIBRARIES = {
  xtensor: "BSD-3-Clause",
  xtl: "BSD-3-Clause",
  xsimd: "BSD-3-Clause",
  nlohmann_json: "MIT",
  magic_enum: "MIT",
  boost_pfr: "BSL-1.0",
};

function compiledWorks(): Work[] {
  const lib = join(ensureToolchain().prefix, "lib");
  const emscripten = join(lib, readdirSync(lib).find((name) => name.startsWith("emscripten-")) ?? "emscripten");
  const llvm = ["libcxx", "libcxxabi", "libunwind", "compiler-rt"].map((name) => ({
    name: `LLVM ${name}`,
    license: "Apache-2.0 WITH LLVM-exception",
    file: join(emscripten, "system/lib", name, "LICENSE.TXT"),
  }));
  return [
    ...Object.entries(HEADER_LIBRARIES).map(([name, license]) => ({
      name,
      license,
      file: `scripts/licenses/${name}.txt`,
    })),
    { name: "Emscripten", license: "MIT", file: join(emscripten, "LICENSE") },
    { name: "musl", license: "MIT", file: join(emscripten, "system/lib/libc/musl/COPYRIGHT") },
    ...llvm,
  ];
}

function packagedWork(folder: string): Work {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const own = readdirSync(folder).find((entry) => /^(licen[sc]e|copying)/i.test(entry));
  // scripts/licenses also keeps the licence of a package that is published without one.
  const file = own ? join(folder, own) : `scripts/licenses/${name}.txt`;
  if (!existsSync(file) || !license) throw new TaskError(`${name} is bundled, but states no licence.`);
  return { name: `${name} ${version}`, license, file };
}

function worksIn(bundledFiles: string[], compiled = compiledWorks()): Work[] {
  const folders = bundledFiles.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...[...new Set(folders)].sort().map(packagedWork), ...compiled];
}

/** A comment that travels with the script, into packed pages too. `compiled` is empty for a script without the engine. */
export function shortNotice(bundledFiles: string[], compiled?: Work[]): string {
  const list = worksIn(bundledFiles, compiled).map(({ name, license }) => `${name} (${license})`);
  const others = list.length > 0 ? ` It includes ${list.join(", ")}. Their notices are in its LICENSES.txt.` : "";
  return `/*! mlp-playground (MIT).${others} */\n`;
}

export function writeLicenses(folder: string, bundledFiles: string[]): void {
  const works = [
    { name: "mlp-playground", license: "MIT", file: "LICENSE" },
    ...worksIn(bundledFiles),
    { name: "MNIST", license: "CC-BY-SA-3.0", file: "scripts/licenses/mnist.txt" },
  ];
  const rule = "=".repeat(80);
  const sections = works.map(
    ({ name, license, file }) => `${rule}\n${name} (${license})\n${rule}\n\n${readFileSync(file, "utf8").trim()}\n`,
  );
  writeFileSync(join(folder, "LICENSES.txt"), sections.join("\n"));
}
