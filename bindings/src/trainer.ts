import { fromBase64 } from "./base64.ts";
import type { NativeRun } from "./native.ts";
import { repeatWithin, SLICE } from "./slices.ts";
import type * as Core from "./types/core.ts";
import type { Change, FullExperiment, Metrics, Settings } from "./types/index.ts";
import { asker } from "./wire.ts";

const forgotten = new FinalizationRegistry<NativeRun>((native) => native.delete());

/** One run of an experiment. It gives the same bits however its epochs are cut into calls. */
export class Trainer {
  #native: NativeRun | undefined;
  /** @internal Any of the `RunCalls` in `bindings/embind/calls.hpp`. */
  readonly ask = asker<Core.RunCalls>(() => this.#run);

  /** @internal */
  constructor(native: NativeRun) {
    this.#native = native;
    forgotten.register(this, native, this);
  }

  get #run(): NativeRun {
    if (!this.#native) throw new Error("This trainer has been disposed of; create a new one.");
    return this.#native;
  }

  /** The number of whole epochs done. Unlike `metrics`, it costs nothing. */
  get epoch(): number {
    return this.#run.epoch();
  }

  /** Trains for up to this many more epochs, or until the run converges, diverges or stops. */
  train(epochs: number): void {
    this.trainWithin(epochs, Number.POSITIVE_INFINITY);
  }

  /** Like `train`, but returns false if the time runs out first. The next call goes on, even inside an epoch. */
  trainWithin(epochs: number, milliseconds: number): boolean {
    const until = this.ask("target", epochs);
    return repeatWithin(milliseconds, () => this.#run.advance(until, SLICE));
  }

  /** @internal Trains to the end of an epoch that is under way, and returns false if the time runs out first. */
  finishEpochWithin(milliseconds: number): boolean {
    return this.trainWithin(this.#run.nextWholeEpoch() - this.epoch, milliseconds);
  }

  /** @internal The epochs done, with the share of the one that is under way. */
  get position(): number {
    return this.#run.position();
  }

  /** @internal Trains until it is at or just past a `position`, and returns false if the time runs out first. */
  reachWithin(position: number, milliseconds: number): boolean {
    if (Number.isInteger(position)) return this.trainWithin(Math.max(0, position - this.epoch), milliseconds);
    return repeatWithin(milliseconds, () => this.#run.advance(Math.ceil(position), SLICE) || this.position >= position);
  }

  /** Works towards `metrics` for about this long, and returns true once they cost nothing more. */
  measureWithin(milliseconds: number): boolean {
    return repeatWithin(milliseconds, () => this.#run.measure(SLICE));
  }

  metrics(): Metrics {
    return this.ask("metrics");
  }

  /** The metrics at up to 256 evenly spaced epochs, of which those later than `after`. */
  history(after?: number): Metrics[] {
    return this.ask("history", { after });
  }

  /** Under early stopping, the epoch with the lowest validation loss so far. Otherwise null. */
  best(): Core.BestEpoch | null {
    return this.ask("best");
  }

  /** Whether it is learning, has levelled off or has ended, and a sentence that says so. */
  trend(): Core.Trend {
    return this.ask("trend");
  }

  /** Raw input rows to one array of outputs a row. */
  predict(rows: readonly (ArrayLike<number | null> | string)[]): number[][] {
    const areBase64 = Array.isArray(rows) && typeof rows[0] === "string" && "image" in this.experiment().data;
    return this.ask("predict", { rows: (areBase64 ? rows.map(fromBase64) : rows) as number[][] });
  }

  /** Changes settings or weights from this epoch on, and records that in the experiment's `changes`. */
  update(change: Change): void {
    this.ask("update", change);
  }

  /** The current settings in full, with the current weights. */
  save(): FullExperiment {
    return this.ask("save");
  }

  /** The recipe of this run: training it for `epoch` epochs gives this run again. */
  experiment(): FullExperiment {
    return this.ask("experiment");
  }

  /** The settings in force, which `changes` may have moved from the experiment's. */
  settings(): Settings {
    return this.ask("settings");
  }

  /** Chooses the input columns that pictures are drawn over, and describes the data on that plane. */
  plane(columns?: number[]): Core.Plane {
    return this.ask("plane", { columns });
  }

  /** The network's answer and its units' outputs over the plane. */
  picture(request: Core.PictureRequest = {}): Core.Picture {
    return this.ask("picture", request);
  }

  /** The network's answers beside the right ones: by default on the test rows, if there are any. */
  outcomes(side?: Core.Part): Core.Outcomes {
    return this.ask("outcomes", { side });
  }

  /** Which inputs matter: how far the test score falls when each column is shuffled among the test rows. */
  importance(request: Core.ImportanceRequest = {}): Core.Importance {
    return this.ask("importance", request);
  }

  /** What can be seen at once to hold the run back, with untried remedies. A healthy run has no findings. */
  diagnose(): Core.Finding[] {
    return this.ask("diagnose");
  }

  /** One unit's parameters, its output over the plane, the sums it gets, and the metrics without it. */
  unit(request: Core.UnitRequest): Core.UnitView {
    return this.ask("unit", request);
  }

  /** Sets one parameter. It is an `update` of the weights, and is recorded as one. */
  edit(edit: Core.ParameterEdit): void {
    this.ask("edit", edit);
  }

  /** Every unit's sum and value for one raw input row. */
  trace(row: ArrayLike<number>): Core.Trace {
    return this.ask("trace", row as number[]);
  }

  /** For pictures: one of them, or a drawing, on its way through the network, and the pixels that speak for the answer. */
  look(request: Core.LookRequest = {}): Core.Look {
    return this.ask("look", request);
  }

  /** For pictures: some of them with the network's answers, the most confident mistakes first. */
  wall(request: Core.WallRequest = {}): Core.Wall {
    return this.ask("wall", request);
  }

  /** Every number of a training step on one training row, made on a copy of the run. */
  explainStep(request: Core.StepRequest = {}): Core.Step {
    return this.ask("explainStep", request);
  }

  /** The data and a mesh of the plane as each layer has transformed them. `axes` picks two units of a layer. */
  hiddenSpace(axes?: ([number, number] | null)[]): Core.HiddenSpace {
    return this.ask("hiddenSpace", { axes });
  }

  /** The training loss over two parameters, or over the plane that holds most of the run's path. The run is left alone. */
  landscape(request: Core.LandscapeRequest): Core.Landscape {
    return this.ask("landscape", request);
  }

  /** Each layer's gradient, weights and activity, now and at the epochs that `remember` has kept. */
  layers(): Core.LayerMoment[] {
    return this.ask("layers");
  }

  /** Keeps a snapshot of this epoch, for `seek` and `layers`. At most 64 are kept, in at most 64 MB. */
  remember(): void {
    this.ask("remember");
  }

  /** Goes to any epoch of the run, earlier or later, replaying from the nearest snapshot or from the start. */
  seek(epoch: number): void {
    this.seekWithin(epoch, Number.POSITIVE_INFINITY);
  }

  /** Like `seek`, but returns false if the time runs out first. */
  seekWithin(epoch: number, milliseconds: number): boolean {
    const until = this.ask("approach", epoch);
    return repeatWithin(milliseconds, () => this.#run.advance(until, SLICE));
  }

  /** Forgets the `changes` that lie ahead, so that the run goes on from here as a new one. */
  branch(): void {
    this.ask("branch");
  }

  /** Frees the trainer's memory. A second call does nothing. */
  dispose(): void {
    forgotten.unregister(this);
    this.#native?.delete();
    this.#native = undefined;
  }
}
