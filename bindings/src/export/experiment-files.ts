import { toCsv } from "../csv.ts";
import type { Engine } from "../engine.ts";
import type { FullExperiment, TableData } from "../types/index.ts";

/** A line for each setting, and then the long lists of numbers. */
export function experimentJson({ data, weights, ...settings }: FullExperiment): string {
  const members = Object.entries({ ...settings, data, weights }).filter(([, value]) => value !== undefined);
  return `{\n${members.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}\n`;
}

/** A label such as -1 is written as a number, or it would be guarded like a formula. */
const asCell = (label: string) => (String(Number(label)) === label ? Number(label) : label);

/** The data in the user's units and words, with the side of the split that each row is on. */
export function dataCsv(engine: Engine, experiment: FullExperiment): string {
  const { hideTest, ...data } = experiment.data;
  const { inputs, targets, testRows, validationRows } = engine.ask("tabulate", { ...experiment, data });
  const { inputNames, targetName = "y", classes, categories = [] } = experiment.data as Partial<TableData>;
  const columns = (inputs[0] ?? []).flatMap((_, at) => {
    const category = categories.find(({ column, values }) => at >= column && at < column + values.length);
    if (!category) return { name: inputNames?.[at] ?? `x${at + 1}`, read: (row: number[]) => row[at] ?? null };
    const read = (row: number[]): string | number | null =>
      asCell(category.values.find((_, value) => row[at + value] === 1) ?? "");
    return at === category.column ? { name: category.name, read } : [];
  });
  const tested = new Set(testRows);
  const validated = new Set(validationRows);
  const rows = inputs.map((row, index) => {
    const target = targets[index] as number;
    const side = tested.has(index) ? "test" : validated.has(index) ? "validation" : "train";
    return [side, ...columns.map(({ read }) => read(row)), classes?.[target] ? asCell(classes[target]) : target];
  });
  const shown = hideTest ? rows.filter(([side]) => side !== "test") : rows;
  return toCsv([["split", ...columns.map(({ name }) => name), targetName], ...shown]);
}
