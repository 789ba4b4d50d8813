import { join } from "node:path";
import { filesIn } from "./lint.ts";
import { announce, run } from "./shell.ts";
import { ensurePrefix } from "./toolchain.ts";

const FRAMEWORKS = ["python=3.13", "pytorch-cpu=2.14.1", "keras=3.15.1"];

/** An interpreter that has PyTorch and Keras. */
export const ensurePython = (): string => join(ensurePrefix("python", FRAMEWORKS), "bin", "python");

/** Runs the exported scripts in real PyTorch and Keras. The package must have been built. */
export function checkPython(): void {
  const python = ensurePython();
  announce("Running tests/python");
  run(process.execPath, ["--test", "--test-reporter=spec", ...filesIn("tests/python", /\.test\.mjs$/)], {
    PYTHON: python,
    KERAS_BACKEND: "torch",
  });
}
