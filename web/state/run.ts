import { piecesOf } from "../../bindings/src/digits/needs.ts";
import type { Aside, Change, FullExperiment, Metrics, ParameterEdit, Plane } from "../../bindings/src/types/index.ts";
import { lastChangeEpoch, settingsAt } from "./changes.ts";
import { extendCurve, isComparable, lastEpochOf } from "./curve.ts";
import { supplyDigits } from "./digits.ts";
import { messageOf } from "./faults.ts";
import { type RemoteRun, Runner } from "./runner.ts";
import { type State, slicesAfter } from "./state.ts";
import type { Store } from "./store.ts";
import type { Branch, Frame, Questions } from "./worker/session.ts";

/** All that it takes to come back to a run as it stands. */
export interface Bookmark {
  experiment: FullExperiment;
  epoch: number;
  aside: Aside;
}

/** What the store lets its run do, and nobody else. */
export interface RunHost {
  set(part: Partial<State>): void;
  emit(event: "progress" | "converged"): void;
  questions(plane: Plane): Questions;
  /** The run's recipe has gained a change. */
  onBranch(): void;
}

/** The run on show: playing it, moving through it, and changing it on the way. */
export class Run {
  /** The latest frame; `state.shown` may still be of the run before. */
  frame: Frame | undefined;
  /** Play pauses on reaching this epoch, and can then go on. */
  pauseAt: number | undefined;
  readonly #store: Store;
  readonly #host: RunHost;
  readonly #runner: Runner;
  #hasWorker = true;
  #pausedAtLevel = false;
  #sought: number | undefined;
  /** Mid-run settings that have been chosen, and that the worker has yet to record. */
  #pending: Change[] = [];

  constructor(store: Store, host: RunHost) {
    this.#store = store;
    this.#host = host;
    this.#runner = new Runner(store.runtime.wasm, {
      pace: () =>
        store.state.playing && store.state.isVisible && store.state.view === "train" ? store.state.speed : undefined,
      pauseAt: () => this.pauseAt,
      questions: host.questions,
      wantsDiagnosis: () =>
        store.state.isVisible &&
        !store.state.hidden.has("diagnosis") &&
        this.frame?.trend.state !== "ready" &&
        !(this.frame?.live && this.epoch === 0),
      supply: (bridge, experiment, signal) =>
        supplyDigits(store, bridge, piecesOf(store.runtime.engine, experiment), signal),
      onMissingData: (error) => {
        this.#hasWorker = false;
        // The run before would otherwise stay on show, beside settings that are not its own.
        host.set({ playing: false, shown: undefined });
        // Coming back to Train tries again.
        if (store.state.view === "train") store.complain(`${messageOf(error)}, and press Play.`);
      },
      onFrame: (frame, plane) => this.#show(frame, plane),
      onFindings: (findings) => host.set({ findings }),
      onBranch: (branch) => this.#branch(branch),
      onRefusal: (error) => store.refuse(error),
      onCrash: (error) => {
        this.#hasWorker = false;
        host.set({ playing: false });
        store.complain(
          `Training stopped unexpectedly (${messageOf(error)}). Your experiment is kept: press Play to go on.`,
        );
      },
    });
    this.#runner.load(store.state.experiment);
  }

  /** The last whole epoch. */
  get epoch(): number {
    return Math.floor(this.frame?.metrics.epoch ?? 0);
  }

  /** The last pass over all of the rows. While pictures are being trained on, it can be of an earlier epoch. */
  get metrics(): Metrics | undefined {
    return this.frame?.live?.measured ?? this.frame?.metrics;
  }

  /** The epoch on show, or the one that a seek or a replay is on its way to. */
  get epochSought(): number {
    return this.#sought ?? this.#store.state.replayTo ?? this.epoch;
  }

  get status(): Frame["metrics"]["status"] {
    return (this.epochSought === this.epoch && this.frame?.metrics.status) || "training";
  }

  /** While changes lie ahead, the epoch of the last one that does not. */
  get rewoundTo(): number | undefined {
    const { experiment } = this.#store.state;
    const epoch = lastChangeEpoch(experiment, this.epochSought);
    return epoch < lastChangeEpoch(experiment) ? epoch : undefined;
  }

  /** Its experiment includes the changes that are on their way to the worker. */
  get bookmark(): Bookmark {
    const { experiment, aside } = this.#store.state;
    const epoch = this.epochSought;
    if (this.#pending.length === 0) return { experiment, epoch, aside };
    const made = experiment.changes?.filter((one) => one.epoch <= epoch) ?? [];
    const changes = [...made, ...this.#pending.map((change) => ({ epoch, change }))];
    return { experiment: { ...experiment, changes }, epoch, aside };
  }

  /** Resolves once all that was asked for is on show. A run whose worker is gone is replayed to where it was. */
  ready(): Promise<void> {
    if (!this.#hasWorker) this.#load(this.bookmark);
    return this.#runner.wake();
  }

  /** Asks for another frame, if the features now have other questions for it. */
  refresh(): void {
    if (this.#runner.refresh()) void this.ready();
  }

  close(): void {
    this.#hasWorker = false;
    this.#runner.close();
  }

  #load({ experiment, epoch, aside }: Bookmark, rest: Partial<State> = {}): void {
    this.#hasWorker = true;
    this.frame = this.#sought = undefined;
    this.#pending = [];
    this.#store.runtime.engine.holdTable(experiment);
    this.#runner.load(experiment, epoch, { ...this.#store.state, ...rest }.plotColumns);
    const settings = settingsAt(experiment, epoch);
    this.#host.set({ ...rest, experiment, aside, settings, replayTo: epoch || undefined, curve: [] });
  }

  /** Puts another run in this one's place, and brings it to its epoch. `rest` changes in the same moment. */
  replace(run: Bookmark, rest: Partial<State> = {}): void {
    const { state } = this.#store;
    const { experiment: before, curve, previousCurve } = state;
    const inputsOf = ({ data }: FullExperiment) => ("inputs" in data ? data.inputs[0]?.length : 0);
    this.#pausedAtLevel = false;
    this.#load(run, {
      previousCurve: !isComparable(before, run.experiment) ? [] : lastEpochOf(curve) > 0 ? curve : previousCurve,
      findings: [],
      lastEdit: undefined,
      plotColumns: inputsOf(run.experiment) === inputsOf(before) ? state.plotColumns : undefined,
      notice: undefined,
      slices: slicesAfter(state, "another run"),
      ...rest,
    });
    if (state.isVisible) void this.ready();
  }

  /** Changes settings from this epoch on. */
  update(change: Change, aside: Aside): void {
    this.#pending.push(change);
    if (this.#store.state.replayTo === undefined) {
      this.#change(Object.keys(change).join(), (run) => run.update(change), { aside, settings: this.#settings });
      return;
    }
    // A replay can be long, and a change that waited for its end would be in no link meanwhile.
    this.replace({ ...this.bookmark, aside });
    this.#host.onBranch();
  }

  /** Sets weights, biases or learned parameters. Training goes on from them. */
  setParameters(edits: ParameterEdit[]): void {
    const name = JSON.stringify(edits.map((edit) => ({ ...edit, value: 0 })));
    this.#change(name, (run) => run.edit(edits), { playing: false, lastEdit: edits[0] });
  }

  get #settings(): State["settings"] {
    return settingsAt(this.bookmark.experiment, this.epochSought);
  }

  #change(name: string, make: (run: RemoteRun) => Promise<Branch | false>, meanwhile: Partial<State>): void {
    this.#pausedAtLevel = false;
    void this.ready();
    this.#host.set({ ...meanwhile, notice: undefined });
    const sent = [...this.#pending];
    this.#runner.change(name, async (run) => {
      const branch = await make(run);
      if (branch) this.#pending = this.#pending.filter((change) => !sent.includes(change));
      return branch;
    });
  }

  /** A change to a rewound run gives it another future, and the old one stays as the faint curve. */
  #branch({ epoch, changes }: Branch): void {
    const { curve, experiment } = this.#store.state;
    if (lastEpochOf(curve) > epoch) {
      this.#host.set({ previousCurve: curve, curve: curve.filter((point) => point.epoch <= epoch) });
    }
    // The worker may be ahead of the frame on show.
    if (epoch > this.epochSought) this.#sought ??= epoch;
    this.#host.set({ experiment: { ...experiment, changes } });
    this.#host.onBranch();
  }

  /** Shows the run as it was at an epoch that it has reached. */
  seek(epoch: number): void {
    const reached = Math.floor(lastEpochOf(this.#store.state.curve));
    void this.ready();
    this.#sought = Math.min(epoch, reached);
    this.#runner.seek(this.#sought);
    this.#host.set({ playing: false, findings: [], replayTo: undefined, settings: this.#settings });
  }

  /** Draws the plots over these two input columns. */
  plotAlong(plotColumns: number[]): void {
    this.#host.set({ plotColumns });
    void this.ready();
    this.#runner.plotAlong(plotColumns);
  }

  /** Asks the worker something about the run as it is on show. */
  async ask<Result>(question: (run: RemoteRun) => Promise<Result>): Promise<Result> {
    await this.ready();
    return this.#runner.ask(question);
  }

  setSpeed(speed: State["speed"]): void {
    this.#host.set({ speed });
  }

  /** A run that has ended starts again: as it was or, if it was changed at its end, with that change. */
  play(): Promise<void> {
    const store = this.#store;
    const offer = store.offerOnShow;
    if (this.status !== "training") {
      if (lastChangeEpoch(this.bookmark.experiment, this.epoch) === this.epoch) store.edit({}, { restarts: true });
      else this.replace({ ...this.bookmark, epoch: 0 });
    }
    const slices = slicesAfter(store.state, "training");
    this.#host.set({ playing: true, hasPlayed: true, notice: store.offerOnShow ?? offer, slices });
    return this.ready();
  }

  /** It also cancels a replay, which stays at the epoch that it has reached. */
  pause(): Promise<void> {
    this.#runner.cancelSteps();
    this.#host.set({ playing: false, replayTo: undefined });
    this.#host.set({ settings: this.#settings });
    return this.ready();
  }

  step(): Promise<void> {
    this.#host.set({ playing: false, hasPlayed: true, slices: slicesAfter(this.#store.state, "training") });
    const ready = this.ready();
    this.#runner.step();
    return ready;
  }

  /** Trains on to an epoch as a replay does, unless the run is there already or has ended. */
  trainTo(epoch: number): void {
    if (epoch <= this.epochSought || this.status !== "training") return;
    this.#runner.step(epoch - this.epochSought);
    this.#host.set({ replayTo: epoch });
    if (this.#store.state.isVisible) void this.ready();
  }

  /** Starts again from the settings in force. */
  reset(): Promise<void> {
    this.#host.set({ playing: false });
    this.#store.edit({}, { restarts: true });
    return this.ready();
  }

  #show(frame: Frame, plane: Plane): void {
    const [before, epochBefore] = [this.metrics, this.epoch];
    const { experiment, curve, playing, speed, lastEdit, replayTo = 0 } = this.#store.state;
    this.frame = frame;
    const [{ epoch }, { status }] = [this, frame.metrics];
    if (this.#sought === epoch) this.#sought = undefined;
    if (status !== "training" || epoch >= replayTo) this.#host.set({ replayTo: undefined });
    const settings = this.#settings;
    const hasGoal = Object.keys(settings.goal ?? {}).length > 0;
    const pausesAtLevel =
      playing && speed === "turbo" && frame.trend.state === "levelled" && !this.#pausedAtLevel && !hasGoal;
    if (pausesAtLevel) this.#pausedAtLevel = true;
    this.#host.set({
      shown: { experiment, plane, frame },
      curve: extendCurve(curve, frame),
      lastEdit: frame.metrics.epoch === before?.epoch ? lastEdit : undefined,
      settings,
      playing:
        playing && this.status === "training" && !pausesAtLevel && (epoch !== this.pauseAt || epoch === epochBefore),
    });
    if (this.metrics?.epoch !== (before?.epoch ?? 0)) this.#host.emit("progress");
    if (status === "converged" && before?.status !== "converged") this.#host.emit("converged");
  }
}
