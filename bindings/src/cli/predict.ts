import { type Command, Option } from "commander";
import { toCsv } from "../csv.ts";
import { tabulatePredictions } from "../predictions.ts";
import { engine } from "../shared-engine.ts";
import { type RowOptions, readRows } from "../tables/index.ts";
import { suggestOption } from "./data.ts";
import { decimalOption, encodingOption, readSaved, sheetOption } from "./experiment.ts";
import { blaming } from "./faults.ts";
import { nameOf, readBytes } from "./input.ts";
import { repeated } from "./options.ts";
import { checkOutputs, writeOutputs } from "./output.ts";
import { writeResult } from "./streams.ts";
import { plain, printJson } from "./terminal.ts";

interface Options extends RowOptions {
  out?: string;
  json?: boolean;
}

async function predict(source: string, path: string, { out, json, ...options }: Options): Promise<void> {
  await checkOutputs([out], [source, path]);
  const saved = await readSaved(source);
  const bytes = await readBytes(path);
  const core = await engine();
  const outputs = await blaming(nameOf(path), async () => {
    const rows = await readRows(bytes, saved.data, options).catch(suggestOption);
    const trainer = core.createTrainer(saved);
    // A file of pictures can have more numbers than one call takes.
    const most = Math.floor(core.catalog().limits.cells / (rows[0]?.length || 1));
    const calls = Array.from({ length: Math.ceil(rows.length / most) }, (_, at) => at * most);
    return calls.flatMap((first) => trainer.predict(rows.slice(first, first + most)));
  });
  if (json && !out) return printJson(outputs);
  const text = json
    ? `${JSON.stringify(outputs)}\n`
    : toCsv(tabulatePredictions(core.ask("describeModel", saved), outputs));
  if (out) await writeOutputs([[out, text]]);
  else writeResult(process.stdout.isTTY ? text.split("\n").map(plain).join("\n") : text);
}

export function addPredict(program: Command): void {
  program
    .command("predict")
    .description("run a trained network on new rows, and print its answers as CSV")
    .argument("<saved.json>", 'what "train --out" wrote')
    .argument("<rows.csv>", "a table with the columns that it was trained on, or - for standard input")
    .addOption(decimalOption())
    .addOption(encodingOption())
    .addOption(sheetOption())
    .option("--missing <word>", "read this word as a missing cell; may be repeated", repeated)
    .addOption(
      new Option("--gaps <how>", "for a missing cell (default: fill it if the network was trained with gaps)").choices([
        "fill",
        "refuse",
      ]),
    )
    .option("-o, --out <file>", "write to a file instead")
    .option("--json", "give the network's outputs as JSON, an array for each row")
    .action(predict);
}
