import { toCsv } from "../../../bindings/src/csv.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import { type Cell, tabulatePredictions } from "../../../bindings/src/predictions.ts";
import { readRowsWithCells } from "../../../bindings/src/tables/read-table.ts";
import type { Trainer } from "../../../bindings/src/trainer.ts";

export interface Predictions {
  /** The header and the first rows: the user's own cells, and the network's answers to them. */
  given: string[][];
  answers: Cell[][];
  count: number;
  /** All the rows. */
  csv: Blob;
}

const ROWS_SHOWN = 200;

/** A negative number needs no guard against being taken for a formula, and would be spoilt by one. */
const asCell = (cell: Cell) => (typeof cell === "string" && /^-[\d.]+$/.test(cell) ? Number(cell) || cell : cell);

/** Throws a refusal that names the line, if a row cannot be read. */
export function predictRows(engine: Engine, run: Trainer, text: string): Predictions {
  const saved = run.save();
  const { inputs, names, cells } = readRowsWithCells(engine, text, saved.data, { gaps: "fill" });
  const [[target, ...scores] = [], ...rows] = tabulatePredictions(
    engine.ask("describeModel", saved),
    run.predict(inputs),
  );
  // The rows may come with their true target, whose name the prediction must not share.
  const answers = [[`predicted ${target}`, ...scores], ...rows];
  const given = [names, ...cells];
  const csv = toCsv(given.map((row, at) => [...row, ...(answers[at] ?? [])].map(asCell)));
  const shown = <Row>(all: Row[]) => all.slice(0, 1 + ROWS_SHOWN);
  return { given: shown(given), answers: shown(answers), count: rows.length, csv: new Blob([csv]) };
}
