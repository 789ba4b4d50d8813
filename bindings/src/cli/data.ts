import { countOf, formatCount } from "../format.ts";
import { engine } from "../shared-engine.ts";
import { leftOutByReason } from "../tables/left-out.ts";
import { openSource, readTableFor, readTableWith } from "../tables/read-table.ts";
import type { TableOptions, TableReading, TableRefusal } from "../tables/types.ts";
import type { FullExperiment } from "../types/index.ts";
import { blaming } from "./faults.ts";
import { nameOf, readBytes } from "./input.ts";
import { warn } from "./terminal.ts";

/** The options that say how to read the table after --data. */
export interface DataOptions extends Omit<TableOptions, "roles"> {
  target?: string;
  ignore?: string[];
  use?: string[];
}

function reportReading(
  name: string,
  { data, classes, columns, droppedRows, decisions, sheet, sheets = [] }: TableReading,
): void {
  if (sheets.length > 1)
    warn(`${name}: read the sheet "${sheet}", of ${sheets.length} sheets; --sheet chooses another`);
  const task = classes.length > 0 ? `${classes.length} classes` : "a number";
  const inputs = columns.filter(({ role }) => role === "input").length;
  const size = `${countOf(data.targets.length, "row")}; predicting "${data.targetName}" (${task})`;
  warn(`${name}: ${size} from ${countOf(inputs, "column")}`);
  for (const { names, more, reason } of leftOutByReason(columns)) {
    const list = names.map((column) => `"${column}"`).join(", ") + (more > 0 ? ` and ${formatCount(more)} more` : "");
    warn(`${name}: left out ${list}, ${names.length > 1 ? "each of which" : "which"} ${reason}`);
  }
  for (const decision of decisions)
    warn(`${name}: ${decision.charAt(0).toLowerCase()}${decision.slice(1).replace(/\.$/, "")}`);
  if (droppedRows > 0) warn(`${name}: dropped ${countOf(droppedRows, "row")} with a missing cell`);
}

function reportKept(name: string, { data, header }: TableReading): void {
  const matched = header ? "matched by name" : "taken in the order of its own table, as this one has no header";
  warn(`${name}: the saved network goes on with its weights and its scaling; columns are ${matched}`);
  if (!data.split) return;
  const tested = formatCount(data.split.filter((part) => part === "test").length);
  warn(`${name}: rows that it was trained on stay training rows; test rows: ${tested}`);
}

/** Adds the option that would settle a refusal. */
export function suggestOption(error: TableRefusal): never {
  if (error.message.endsWith("labels together")) error.message += " (--data PICTURES --data LABELS)";
  if (error.path === "decimal")
    error.message = `${error.message.slice("decimal: ".length)} (--decimal . or --decimal ,)`;
  if (error.message.endsWith("gaps filled")) error.message += " (--gaps fill)";
  const word = error.columns?.find(({ strayWord }) => error.message.includes(`"${strayWord}"`))?.strayWord;
  if (word) error.message += ` (--missing ${JSON.stringify(word)})`;
  throw error;
}

/** A table as an experiment's data: for a new network, or for more training of a `trained` one. */
export async function readData(
  paths: string[],
  options: DataOptions,
  trained?: FullExperiment,
): Promise<TableReading["data"]> {
  const {
    target,
    task,
    decimal,
    header,
    missing,
    gaps,
    spellings,
    sheet,
    encoding,
    pictures,
    ignore = [],
    use = [],
  } = options;
  const roles = Object.fromEntries([...use.map((name) => [name, "input"]), ...ignore.map((name) => [name, "ignored"])]);
  const choices = { target, task, decimal, header, missing, gaps, spellings, sheet, encoding, pictures, roles };
  const [core, bytes, name] = [await engine(), await Promise.all(paths.map(readBytes)), paths.map(nameOf).join(", ")];
  const read = async () => {
    const source = await openSource(core, bytes, () => import("../tables/xlsx.ts"));
    return trained ? readTableFor(core, trained, source, choices) : readTableWith(core, source, choices);
  };
  const blamed = trained ? `${name}, read for the saved network` : name;
  const reading = await blaming(blamed, () => read().catch(suggestOption));
  if (reading.encoding && !encoding)
    warn(`${name}: it is not Unicode, so it was read as Windows-1252; --encoding chooses another`);
  reportReading(name, reading);
  if (trained) reportKept(name, reading);
  core.holdTable(reading);
  return reading.data;
}
