import { toCsv } from "../../../bindings/src/csv.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import { dataCsv, experimentJson } from "../../../bindings/src/export/experiment-files.ts";
import { type ModelFile, modelFile } from "../../../bindings/src/export/export-model.ts";
import type { ExportFormat, Precision } from "../../../bindings/src/export/formats.ts";
import { endingAt, isSampled } from "../../../bindings/src/figures/curves.ts";
import type { Trainer } from "../../../bindings/src/trainer.ts";
import type {
  FullExperiment,
  Landscape,
  LandscapeRequest,
  Look,
  LookRequest,
  Metrics,
  Outcomes,
  Picture,
  PictureRequest,
  Wall,
  WallRequest,
} from "../../../bindings/src/types/index.ts";
import { type Predictions, predictRows } from "./predicting.ts";

export type FileKind = ExportFormat | "recipe" | "trained" | "data" | "curves";

export interface Written {
  blob: Blob;
  /** The start of a text, and whether there is more of it. */
  preview?: string;
  isCut?: boolean;
  precision?: Precision;
}

/** Something with the epoch that it is of. Both are read in one call, so the run cannot move on between them. */
export interface AtEpoch<Value> {
  epoch: number;
  value: Value;
}

const PREVIEW_LINES = 300;
const PREVIEW_WIDTH = 400;
const CURVE_COLUMNS = [
  "epoch",
  "trainLoss",
  "testLoss",
  "trainAccuracy",
  "testAccuracy",
  "validationLoss",
  "validationAccuracy",
] as const;

function withPreview(text: string): Written {
  const lines = text.split("\n", PREVIEW_LINES);
  const preview = lines.map((line) => (line.length > PREVIEW_WIDTH ? `${line.slice(0, PREVIEW_WIDTH)}…` : line));
  const shown = preview.join("\n");
  return { blob: new Blob([text]), preview: shown, isCut: shown !== text };
}

function recipeSoFar(run: Trainer): FullExperiment {
  const recipe = run.experiment();
  const made = recipe.changes?.filter(({ epoch }) => epoch <= run.epoch);
  return { ...recipe, changes: made?.length ? made : undefined };
}

function curveCsv(curve: Metrics[]): string {
  const columns = CURVE_COLUMNS.filter((name) => curve.some((point) => point[name] !== null));
  const scored = (word: string) => (curve.some(isSampled) ? [word] : []);
  const row = (point: Metrics) => [
    ...columns.map((name) => point[name]),
    ...scored(isSampled(point) ? "sample" : "all"),
  ];
  return toCsv([[...columns, ...scored("scoredOn")], ...curve.map(row)]);
}

/**
 * What the run can say of itself besides its frames. A large table never has to cross to the page for it.
 * Each report is of the whole network, and holds nothing from the epochs that lie ahead of a rewound run.
 */
export class Reports {
  readonly #engine: Engine;
  readonly #run: () => Trainer;

  constructor(engine: Engine, run: () => Trainer) {
    this.#engine = engine;
    this.#run = run;
  }

  #atEpoch<Value>(value: Value): AtEpoch<Value> {
    return { epoch: this.#run().epoch, value };
  }

  outcomes(side?: Outcomes["side"]): AtEpoch<Outcomes> {
    return this.#atEpoch(this.#run().outcomes(side));
  }

  predictions(rows: string): AtEpoch<Predictions> {
    return this.#atEpoch(predictRows(this.#engine, this.#run(), rows));
  }

  picture(request: PictureRequest, look?: LookRequest): AtEpoch<Picture & { look?: Look }> {
    return this.#atEpoch({ ...this.#run().picture(request), look: look && this.#run().look(look) });
  }

  wall(request: WallRequest): AtEpoch<Wall> {
    return this.#atEpoch(this.#run().wall(request));
  }

  landscape(request: LandscapeRequest): Landscape {
    return this.#run().landscape(request);
  }

  /** `shown` is the curve on the page, which is finer than the run's own history. */
  curve(shown: Metrics[]): AtEpoch<Metrics[]> {
    return this.#atEpoch(endingAt(shown, this.#run().metrics()));
  }

  file(kind: FileKind, shownCurve: Metrics[]): AtEpoch<Written> {
    const { contents, precision } = this.#write(kind, shownCurve);
    const written = typeof contents === "string" ? withPreview(contents) : { blob: new Blob([contents]) };
    return this.#atEpoch({ ...written, precision });
  }

  #write(kind: FileKind, shownCurve: Metrics[]): ModelFile {
    const run = this.#run();
    if (kind === "recipe") return { contents: experimentJson(recipeSoFar(run)) };
    if (kind === "trained") return { contents: experimentJson(run.save()) };
    if (kind === "data") return { contents: dataCsv(this.#engine, run.experiment()) };
    if (kind === "curves") return { contents: curveCsv(this.curve(shownCurve).value) };
    return modelFile(this.#engine, run.save(), kind);
  }
}
