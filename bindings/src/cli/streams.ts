// Standard output and standard error, either of which may be full or have no reader.
import { fstatSync, writeFileSync } from "node:fs";
import { BAD_INPUT, systemReason } from "./faults.ts";

/** A command prints its result after it has written its files, so ending here loses nothing. */
function outputFailed(error: NodeJS.ErrnoException): never {
  // A reader such as `head` may leave before the output ends.
  if (error.code === "EPIPE") process.exit();
  process.stderr.write(`mlp-playground: cannot write to standard output: ${systemReason(error) ?? error.message}\n`);
  process.exit(BAD_INPUT);
}

export function watchStreams(): void {
  process.stdout.on("error", outputFailed);
  // Notes that cannot be shown are no reason to stop the work.
  process.stderr.on("error", () => {});
}

export function writeResult(text: string): void {
  try {
    // `process.stdout` reports no error when a file takes only a part of the text.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    outputFailed(error as Error);
  }
}
