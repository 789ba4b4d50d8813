import { type Command, Option } from "commander";
import { modelFile } from "../export/export-model.ts";
import { EXPORT_FORMATS, type ExportFormat, precisionNote } from "../export/formats.ts";
import { engine } from "../shared-engine.ts";
import { readSaved } from "./experiment.ts";
import { blaming } from "./faults.ts";
import { nameOf } from "./input.ts";
import { checkOutputs, nameAfter, writeOutputs } from "./output.ts";
import { print, printJson } from "./terminal.ts";

interface Options {
  format: ExportFormat;
  out?: string;
  json?: boolean;
}

async function run(source: string, { format, out, json }: Options): Promise<void> {
  const extension = EXPORT_FORMATS.find(({ name }) => name === format)?.extension;
  // Two formats are Python, and a file named keras.py would shadow the library.
  const path = out ?? nameAfter(source, extension === "py" ? `_${format}.py` : `.${extension}`);
  await checkOutputs([path], [source]);
  const saved = await readSaved(source);
  const { contents, precision } = await blaming(nameOf(source), async () => modelFile(await engine(), saved, format));
  await writeOutputs([[path, contents]]);
  const note = (precision && precisionNote(precision)) || undefined;
  if (json) printJson({ out: path, note });
  else print(`Wrote ${path}.${note ? ` ${note}` : ""}`);
}

export function addExport(program: Command): void {
  const formats = EXPORT_FORMATS.map(({ name }) => name);
  program
    .command("export")
    .description("write a trained network as ONNX, or as a PyTorch, Keras or JavaScript script")
    .argument("<saved.json>", 'what "train --out" wrote')
    .addOption(new Option("--format <format>", "what to write").choices(formats).makeOptionMandatory())
    .option("-o, --out <file>", "where (default: a new file here, named after the input)")
    .option("--json", "print the name of the file as JSON")
    .action(run);
}
