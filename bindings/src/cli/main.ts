import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { isRefusal } from "../wire.ts";
import { addCheck } from "./check.ts";
import { addCompare } from "./compare.ts";
import { addExport } from "./export.ts";
import { BadInput, Interrupted } from "./faults.ts";
import { addPack } from "./pack.ts";
import { addPredict } from "./predict.ts";
import { addServe } from "./serve.ts";
import { plain, warn } from "./terminal.ts";
import { addTrain } from "./train.ts";

const BAD_INPUT = 2;
/** What a shell reports for a process that SIGINT ended. */
const INTERRUPTED = 130;

const program = new Command("mlp-playground")
  .description("Train, compare, export and share small neural networks, with the same numbers as the page.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text) => warn(text.replace(/^error: /, "").trim()) });

for (const add of [addServe, addTrain, addCompare, addPredict, addExport, addPack, addCheck]) add(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof Interrupted) {
    console.error(plain(error.message));
    process.exitCode = INTERRUPTED;
  } else if (error instanceof BadInput || isRefusal(error)) {
    warn(error.message);
    process.exitCode = BAD_INPUT;
  } else {
    throw error;
  }
}
