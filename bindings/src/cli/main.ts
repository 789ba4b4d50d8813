import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { isRefusal } from "../wire.ts";
import { addCheck } from "./check.ts";
import { addCompare } from "./compare.ts";
import { addExport } from "./export.ts";
import { BAD_INPUT, BadInput, INTERRUPTED, Interrupted } from "./faults.ts";
import { addPack } from "./pack.ts";
import { addPredict } from "./predict.ts";
import { addServe } from "./serve.ts";
import { watchStreams, writeResult } from "./streams.ts";
import { plain, warn } from "./terminal.ts";
import { addTrain } from "./train.ts";

const program = new Command("mlp-playground")
  .description("Train, compare, export and share small neural networks, with the same numbers as the page.")
  .version(version)
  .exitOverride()
  .configureOutput({ writeOut: writeResult, outputError: (text) => warn(text.replace(/^error: /, "").trim()) });

for (const add of [addServe, addTrain, addCompare, addPredict, addExport, addPack, addCheck]) add(program);

watchStreams();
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
