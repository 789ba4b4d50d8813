import type { TableData } from "../types/experiment.ts";
import type { Refusal } from "../wire.ts";

/** The bytes of a file, or text that was pasted. */
export type TableSource = Uint8Array | ArrayBuffer | string;

export interface RowOptions {
  /** The decimal mark of numbers such as 1,234, where no other number in their column shows it. */
  decimal?: "." | ",";
}

export interface TableOptions extends RowOptions {
  /** A column's name or 0-based index. By default, the last column that is neither mostly empty nor constant. */
  target?: string | number;
  task?: "classification" | "regression";
  /** By name or index (a name wins), or as a list by index in which null keeps the default. */
  roles?: Record<string | number, "input" | "ignored"> | ("input" | "ignored" | null | undefined)[];
  header?: boolean;
  /** More words that stand for a missing cell, in any column and any case: "absent", "-999". */
  missing?: string[];
}

export interface TableColumn {
  name: string;
  role: "input" | "target" | "ignored";
  kind: "number" | "text" | "date" | "empty";
  /** How many rows have no value in it. */
  missing: number;
  canBeInput: boolean;
  /** Why it is ignored, in words that follow its name: "looks like IDs". */
  reason?: string;
  /** A word among its numbers. If it marks a missing cell, list it in the option `missing`. */
  strayWord?: string;
}

/** How a file was read. */
export interface TableOutline {
  /** One for each column of the file. */
  columns: TableColumn[];
  /** The cells of the first rows below the header. */
  preview: string[][];
  /** Short sentences on the encoding, separator, decimal mark, header and the lines left out. */
  notes: string[];
  header: boolean;
}

export interface TableReading extends TableOutline {
  data: TableData & Required<Pick<TableData, "task" | "inputNames" | "targetName">>;
  /** The labels in index order. Empty for regression. */
  classes: string[];
  droppedRows: number;
}

/** Has the outline whenever the columns were found, so that the user can choose others. */
export type TableRefusal = Refusal & Partial<TableOutline>;
