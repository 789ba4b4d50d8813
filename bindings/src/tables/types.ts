import type { EncodedTable, TableOutline } from "../types/core.ts";
import type { TableData } from "../types/index.ts";
import type { Refusal } from "../wire.ts";

export type { TableColumn, TableOutline } from "../types/core.ts";

/** The bytes of a file, text that was pasted, or the bytes of IDX files that belong together. A file may be gzipped. */
export type TableSource = Uint8Array | ArrayBuffer | string | (Uint8Array | ArrayBuffer)[];

/** What a table and new rows for it have in common. */
export interface CellOptions {
  /** The decimal mark of numbers such as 1,234, where no other number in their column shows it. */
  decimal?: "." | ",";
  /** A workbook's sheet, by its name or 0-based index. By default, the first that holds a table. */
  sheet?: string | number;
  /** A text file's encoding, by its name on the web: "shift_jis". By default it is Unicode, or else Windows-1252. */
  encoding?: string;
  /** More words that stand for a missing cell, in any column and any case: "absent", "-999". */
  missing?: string[];
}

export interface RowOptions extends CellOptions {
  /** By default a missing cell is filled if the table that was trained on has gaps, and refused if it has none. */
  gaps?: "fill" | "refuse";
}

export interface TableOptions extends CellOptions {
  /** A column's name or 0-based index. By default, one whose name says so, or else the last that can be predicted. */
  target?: string | number;
  task?: "classification" | "regression";
  /** By name or index (a name wins), or as a list by index in which null keeps the default. */
  roles?: Record<string | number, "input" | "ignored"> | ("input" | "ignored" | null | undefined)[];
  header?: boolean;
  /** Whether each row is a label and a square picture's pixels. By default it is if the pixels look like a picture. */
  pictures?: boolean;
  /** For rows that lack an input. By default they are dropped while they are at most a fifth of the rows. */
  gaps?: "drop" | "fill";
  /** Whether labels that differ only in case or a full stop are one label. By default, only plain slips are merged. */
  spellings?: "merge" | "keep";
}

export interface FileChoices {
  /** The sheet of a workbook that was read, and the names of them all. */
  sheet: string;
  sheets: string[];
  /** What a text file was read as, unless it was found to be Unicode. */
  encoding: string;
}

export interface TableReading extends TableOutline, EncodedTable, Partial<FileChoices> {
  data: TableData & Required<Pick<TableData, "task" | "inputNames" | "targetName">>;
}

/** Has the outline whenever the columns were found, so that the user can choose others. */
export type TableRefusal = Refusal & Partial<TableOutline & FileChoices>;
