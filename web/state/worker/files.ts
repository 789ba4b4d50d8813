import { transfer } from "comlink";
import type { Engine } from "../../../bindings/src/engine.ts";
import { sideFunctions, WORKBOOKS } from "../../../bindings/src/pack/side-files.ts";
import { parseJson } from "../../../bindings/src/parse-json.ts";
import { HEAD_BYTES } from "../../../bindings/src/tables/gzip.ts";
import { checkFileSize } from "../../../bindings/src/tables/open.ts";
import { openSource, readTableWith } from "../../../bindings/src/tables/read-table.ts";
import type { FileChoices, TableOptions, TableOutline, TableRefusal } from "../../../bindings/src/tables/types.ts";
import type { WorkbookReader } from "../../../bindings/src/tables/workbook.ts";
import type { Experiment } from "../../../bindings/src/types/index.ts";
import { isRefusal } from "../../../bindings/src/wire.ts";
import { type FlatExperiment, flatten } from "./flat-table.ts";

/** A refusal is an answer too, since it comes with the columns to choose from. */
export interface TableAnswer extends Partial<FileChoices> {
  outline?: TableOutline;
  problem?: string;
  /** The option that would settle the problem, if one would. */
  option?: string;
  table?: FlatExperiment;
  droppedRows?: number;
}

/** The largest table and network within the limits fit in a file of this size. */
const MOST_EXPERIMENT_MB = 300;

const handOver = <Value>(value: Value, { cells }: FlatExperiment): Value =>
  transfer(value, cells ? [cells.buffer] : []);

function holdsSettings(json: unknown): json is Experiment {
  if (typeof json !== "object" || json === null) return false;
  const isEmpty = (value: unknown) =>
    value === null || (value?.constructor === Object && Object.keys(value).length === 0);
  return Object.entries(json).some(([key, value]) => key !== "version" && !isEmpty(value));
}

/** The page has put its side file into this worker. */
const workbookReader = () => sideFunctions()[WORKBOOKS]?.() as WorkbookReader;

/** Reads the user's files, away from the page's thread. */
export class FileJobs {
  constructor(readonly engine: Engine) {}

  /** A file that is too large is refused before it is read. */
  readonly #bytesOf = async (file: Blob): Promise<ArrayBuffer> => {
    checkFileSize(this.engine, file.size, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
    return file.arrayBuffer();
  };

  async readTable(
    source: Blob | Blob[] | string,
    options: TableOptions,
    report: (share: number) => void,
  ): Promise<TableAnswer> {
    let reported = 0;
    const hear = (share: number) => {
      if (share < reported + 0.05) return;
      reported = share;
      report(share);
    };
    try {
      const contents = typeof source === "string" ? source : await Promise.all([source].flat().map(this.#bytesOf));
      const opened = await openSource(this.engine, contents, workbookReader);
      const {
        data,
        droppedRows,
        sheet,
        sheets,
        encoding,
        classes: _,
        ...outline
      } = readTableWith(this.engine, opened, options, hear);
      const table = flatten({ data });
      return handOver({ outline, table, droppedRows, sheet, sheets, encoding }, table);
    } catch (error) {
      const { message, path, sheet, sheets, encoding, ...outline } = error as TableRefusal;
      const problem = path ? message.slice(`${path}: `.length) : message;
      return { problem, option: path, sheet, sheets, encoding, outline: outline.columns && (outline as TableOutline) };
    }
  }

  async readExperiment(file: Blob): Promise<FlatExperiment> {
    if (file.size > MOST_EXPERIMENT_MB * 2 ** 20) throw new Error(`it is larger than ${MOST_EXPERIMENT_MB} MB`);
    const text = await file.text();
    let given: unknown;
    try {
      given = parseJson(text);
    } catch (cause) {
      if (isRefusal(cause)) throw cause;
      throw new Error(`it is not JSON (${(cause as Error).message})`, { cause });
    }
    if (Array.isArray(given)) throw new Error("it holds a list, not an experiment; save a table as CSV");
    // The core would fill in every default, and so take `{}` for an experiment on the circle.
    if (!holdsSettings(given)) throw new Error("it holds no settings of an experiment");
    const flat = flatten(this.engine.complete(given));
    return handOver(flat, flat);
  }
}
