import { SETUP_KEYS, type Setup, type SetupKey } from "../../bindings/src/setup.ts";
import type { Aside, Choices, Revision } from "../../bindings/src/types/choices.ts";
import type { Change, Experiment, FullExperiment } from "../../bindings/src/types/experiment.ts";
import type { Plane } from "../../bindings/src/types/inspection.ts";
import type { ParameterEdit } from "../../bindings/src/types/internals.ts";
import type { Runtime } from "../runtime.ts";
import { isSameExperiment } from "../worker/flat-table.ts";
import type { Branch, Frame } from "../worker/session.ts";
import { hasLateEdits, lastChangeEpoch, settingsAt } from "./changes.ts";
import { Comparer } from "./comparer.ts";
import { extendCurve, isComparable, lastEpochOf } from "./curve.ts";
import { frameRequest } from "./frame-request.ts";
import { readPresentation } from "./presentation.ts";
import { type RemoteRun, Runner } from "./runner.ts";
import { initialState, type State } from "./state.ts";
import { displacedText, labelsOf, refusalText } from "./words.ts";

/** "change" is of the experiment, and "step" is anything that Back should undo. */
export type StoreEvent = "state" | "step" | "change" | "progress" | "converged";

/** All that it takes to come back to a run as it stands. */
export interface Bookmark {
  experiment: FullExperiment;
  epoch: number;
  aside: Aside;
}

/** The one owner of an element's state. Controls call its actions, and views are drawn from `state`. */
export class Store {
  state: State;
  readonly runtime: Runtime;
  readonly comparer = new Comparer(this);
  readonly #emit: (event: StoreEvent) => void;
  readonly #runner: Runner;
  #visible = false;
  /** The run's latest frame; `state.shown` may still be of the run before. */
  #frame: Frame | undefined;
  #loaded = true;
  #pausedAtLevel = false;
  #sought: number | undefined;
  /** Mid-run settings that have been chosen, and that the worker has yet to record. */
  #pending: Change[] = [];
  /** Whether a slider is being dragged, and whether the drag has made a change that is still to be announced. */
  #dragging = false;
  #unannounced = false;
  /** The last run that a change left behind with weights set by hand in it, and the settings that lead back to it. */
  #left: { run: Bookmark; settings: FullExperiment } | undefined;
  #lifetime = new AbortController();

  constructor(runtime: Runtime, experiment: FullExperiment, emit: (event: StoreEvent) => void) {
    this.runtime = runtime;
    this.state = initialState(experiment);
    this.#emit = emit;
    this.#runner = new Runner(runtime.wasm, {
      pace: () => (this.state.playing && this.#visible && this.state.view === "train" ? this.state : undefined),
      frameRequest: (plane) => frameRequest(this.state, plane),
      wantsDiagnosis: () =>
        this.#visible && !this.state.hidden.has("diagnosis") && this.#frame?.trend.state !== "ready",
      onFrame: (frame, plane) => this.#show(frame, plane),
      onFindings: (findings) => this.set({ findings }),
      onBranch: (branch) => this.#branch(branch),
      onRefusal: (error) => this.refuse(error),
      onCrash: (error) => {
        this.#loaded = false;
        this.set({ playing: false });
        this.complain(
          `Training stopped unexpectedly (${error.message}). Your experiment is kept: press Play to go on.`,
        );
      },
    });
    this.#runner.load(experiment);
  }

  get frame(): Frame | undefined {
    return this.#frame;
  }

  get epoch(): number {
    return this.#frame?.metrics.epoch ?? 0;
  }

  /** The epoch on show, or the one that a seek or a replay is on its way to. */
  get epochSought(): number {
    return this.#sought ?? this.state.replayTo ?? this.epoch;
  }

  /** While changes lie ahead, the epoch of the last one that does not. */
  get rewoundTo(): number | undefined {
    const { experiment } = this.state;
    const epoch = lastChangeEpoch(experiment, this.epochSought);
    return epoch < lastChangeEpoch(experiment) ? epoch : undefined;
  }

  get bookmark(): Bookmark {
    return { experiment: this.#recipe, epoch: this.epochSought, aside: this.state.aside };
  }

  /** The experiment, with the changes that are on their way to the worker. */
  get #recipe(): FullExperiment {
    const { experiment } = this.state;
    if (this.#pending.length === 0) return experiment;
    const epoch = this.epochSought;
    const made = experiment.changes?.filter((one) => one.epoch <= epoch) ?? [];
    return { ...experiment, changes: [...made, ...this.#pending.map((change) => ({ epoch, change }))] };
  }

  /** All that has been chosen, as the core needs it to make a change. */
  get choices(): Choices {
    return { base: this.#recipe, epoch: this.epochSought, aside: this.state.aside, fixed: this.state.fixed };
  }

  /** What a link to this playground holds. */
  get setup(): Setup {
    const { view, lesson, contest, experiment, fixed } = this.state;
    const keys = (Object.keys(SETUP_KEYS) as SetupKey[]).filter((key) => key !== "epoch");
    const setup: Setup = Object.fromEntries(keys.map((key) => [key, this.state[key]]));
    const compare = view === "compare" || !contest ? setup.compare : undefined;
    // Without a hidden layer, the first one's activation is a setting that has nowhere else to be kept.
    const isKept = (name: string) =>
      fixed.includes(name.split(":")[0] ?? "") || (name === "activation:1" && experiment.layers.length === 0);
    const aside = Object.entries(this.state.aside).filter(([name]) => isKept(name));
    return {
      ...setup,
      view: view === "train" && !lesson && !compare ? undefined : view,
      compare,
      epoch: this.rewoundTo,
      aside: aside.length > 0 ? Object.fromEntries(aside) : undefined,
    };
  }

  /** Replaces the whole setup, or throws and changes nothing. A run that already shows it goes on. */
  present(setup: Setup): void {
    const { engine } = this.runtime;
    const before = this.state;
    const presentation = readPresentation(engine, setup);
    const isSetting = (name: string) => this.runtime.catalog.controls.some((one) => one.name === name && one.isSetting);
    const fixed = [...new Set([...presentation.hidden, ...presentation.locked])].filter(isSetting);
    // A new challenge starts from its own experiment, unless an answer comes with it.
    const isLeftOver = setup.experiment === before.experiment && setup.challenge !== before.challenge;
    const start = isLeftOver || !setup.experiment ? presentation.task?.experiment : undefined;
    const experiment = start ?? engine.complete(setup.experiment);
    const epoch = (start ? undefined : setup.epoch) ?? lastChangeEpoch(experiment);
    const aside = setup.aside ? engine.choose({ base: experiment, aside: setup.aside }, {}).aside : {};
    const isOnShow =
      isSameExperiment(experiment, before.experiment) &&
      setup.challenge === before.challenge &&
      lastChangeEpoch(experiment, epoch) === lastChangeEpoch(experiment, this.epochSought);
    const blank = Object.fromEntries(Object.keys(SETUP_KEYS).map((key) => [key, undefined]));
    this.set({
      ...blank,
      ...presentation,
      fixed,
      experiment: before.experiment,
      aside: setup.experiment === before.experiment ? before.aside : aside,
      notice: undefined,
    });
    if (!isOnShow) this.#open({ experiment, epoch, aside });
    if (String(presentation.open) !== String(before.open)) this.#runner.redraw();
    if (setup.notest !== before.notest) this.set({ showTest: !setup.notest });
    if (setup.autoplay && !before.autoplay) this.set({ playing: true });
    if (this.#visible) void this.settle();
  }

  /** Presents a setup that Back or Forward has led to. That undoes a change, and is no reason to lose more. */
  returnTo(setup: Setup): void {
    const { experiment, challenge, hide, open } = this.state;
    const [first] = experiment.changes ?? [];
    const undoesFirst =
      first && setup.experiment && isSameExperiment(setup.experiment, { ...experiment, changes: undefined });
    this.present({
      ...setup,
      epoch: undoesFirst ? first.epoch : setup.epoch,
      challenge: JSON.stringify(setup.challenge) === JSON.stringify(challenge) ? challenge : setup.challenge,
      // Another exercise opens its own tools.
      open: String(setup.hide ?? "") === String(hide ?? "") ? open : setup.open,
    });
    if (this.state.experiment !== experiment) this.#emit("change");
  }

  /** Goes to another view, lesson or comparison, as a step that Back undoes. */
  navigate(part: Pick<Partial<State>, "view" | "lesson" | "compare">): void {
    const compare = part.compare ?? (part.view === "compare" ? this.comparer.onShow : undefined) ?? this.state.compare;
    this.set({ ...part, compare, notice: this.#offerOnShow, popover: undefined });
    if (part.compare) this.comparer.forget();
    if (this.#visible) void this.settle();
    this.#emit("step");
  }

  set(part: Partial<State>): void {
    if (Object.entries(part).every(([key, value]) => this.state[key as keyof State] === value)) return;
    this.state = { ...this.state, ...part };
    this.#emit("state");
  }

  complain(text: string): void {
    this.set({ notice: { text, kind: "error" } });
  }

  /** Says why the core would not take something that was typed or chosen. */
  refuse(error: Error): void {
    this.set({ lastEdit: undefined });
    this.complain(`That change was not made. ${refusalText(this.runtime.catalog, error)}.`);
  }

  /** Says what has happened, and offers the way back until the next change. */
  offerUndo(text: string, run: Bookmark): void {
    const act = () => {
      this.set({ playing: false });
      this.#open(run);
      this.#announce();
    };
    this.set({ notice: { kind: "info", text, action: { label: "Undo", act } } });
  }

  get #offerOnShow(): State["notice"] {
    return this.state.notice?.action && this.state.notice;
  }

  /** Resolves once all that was asked for is on show. A run whose worker is gone is replayed to where it was. */
  settle(): Promise<void> {
    if (!this.#loaded) this.#load(this.bookmark);
    if (this.#visible) this.comparer.sync();
    return this.#runner.wake();
  }

  setVisible(visible: boolean): void {
    const wasVisible = this.#visible;
    this.#visible = visible;
    if (visible || wasVisible) void this.settle();
  }

  /** Frees the worker. */
  close(): void {
    this.#visible = this.#loaded = false;
    this.#runner.close();
    this.comparer.close();
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
  }

  /** Aborts when the element leaves the page. Whatever starts a worker of its own stops it then. */
  get closing(): AbortSignal {
    return this.#lifetime.signal;
  }

  #load({ experiment, epoch, aside }: Bookmark, rest: Partial<State> = {}): void {
    this.#loaded = true;
    this.#frame = this.#sought = undefined;
    this.#pending = [];
    const settings = settingsAt(experiment, epoch);
    this.set({ ...rest, experiment, aside, settings, replayTo: epoch || undefined, curve: [] });
    this.#runner.load(experiment, epoch, this.state.slice);
  }

  /** Starts a run, and brings it to its epoch. In a challenge it is the run that a check would make. */
  #open(run: Bookmark): void {
    const { experiment: before, curve, previousCurve, slice, challenge, task, fixed } = this.state;
    const { engine } = this.runtime;
    if (task) {
      const experiment = engine.ask<FullExperiment>("gradedPart", { challenge, answer: run.experiment });
      const { aside } = engine.hold(
        { base: task.experiment, fixed: fixed.filter((name) => name !== "seed") },
        experiment,
      );
      const teachers = Object.entries(aside).filter(([name]) => fixed.includes(name.split(":")[0] ?? ""));
      const epoch = lastChangeEpoch(run.experiment) > 0 ? 0 : run.epoch;
      run = { experiment, epoch, aside: { ...run.aside, ...Object.fromEntries(teachers) } };
    }
    const inputsOf = ({ data }: FullExperiment) => ("inputs" in data ? data.inputs[0]?.length : 0);
    this.#pausedAtLevel = false;
    this.#load(run, {
      previousCurve: !isComparable(before, run.experiment) ? [] : lastEpochOf(curve) > 0 ? curve : previousCurve,
      findings: [],
      lastEdit: undefined,
      slice: inputsOf(run.experiment) === inputsOf(before) ? slice : undefined,
      notice: undefined,
      pointedAt: undefined,
      probe: undefined,
    });
    if (this.#visible) void this.settle();
  }

  /** A whole drag of a slider counts as one change, which is announced when it ends. */
  #announce(dragging = false): void {
    this.#unannounced = dragging;
    if (dragging) return;
    this.#emit("change");
    this.#emit("step");
  }

  /** Starts a run of exactly this experiment. The caller has seen to the locks, or is the one who sets them. */
  adopt(experiment: FullExperiment, epoch = lastChangeEpoch(experiment)): void {
    const held = this.state.fixed.length > 0 ? this.runtime.engine.hold(this.choices, experiment) : undefined;
    this.#open({ experiment, epoch, aside: held?.overruled.length === 0 ? held.aside : {} });
    this.#announce();
  }

  /** Opens saved work, with the teacher's values put back in it. It throws if that is no valid experiment. */
  resume(saved: Experiment, epoch?: number): void {
    const { experiment, aside, overruled } = this.runtime.engine.hold(this.choices, saved);
    this.#open({ experiment, epoch: epoch ?? lastChangeEpoch(experiment), aside });
    if (overruled.length === 0) return;
    const text = `This exercise fixes ${labelsOf(this.runtime.catalog, overruled)}, so the work opens with its value.`;
    this.set({ notice: { kind: "info", text } });
  }

  /** The labels of the locked or hidden controls that it would take to get to this experiment. */
  lockedBy(wanted: Experiment): string[] {
    if (this.state.fixed.length === 0) return [];
    const { engine, catalog } = this.runtime;
    return engine.hold(this.choices, wanted).overruled.map((name) => labelsOf(catalog, [name]));
  }

  /**
   * Makes a change: in the middle of the run where the core allows that, and otherwise by starting again.
   * A slider that is still being dragged passes `dragging`.
   */
  edit(change: Experiment, dragging = false): void {
    const { engine, catalog } = this.runtime;
    let revision: Revision;
    try {
      revision = engine.choose(this.choices, change);
    } catch (error) {
      this.refuse(error as Error);
      return;
    }
    this.#dragging = dragging;
    const { experiment, aside, changed, overruled } = revision;
    if (changed.length === 0) {
      if (overruled.length > 0) this.refuse(new Error(`${labelsOf(catalog, overruled)} is locked here`));
      if (this.#unannounced) this.#announce(dragging);
    } else if (this.#isUnderWay && changed.every((key) => key !== "weights" && catalog.midRun.includes(key))) {
      const made: Change = Object.fromEntries(changed.map((key) => [key, experiment[key] ?? {}]));
      this.#pending.push(made);
      this.set({ aside, settings: settingsAt(this.#recipe, this.epochSought) });
      this.#changeMidRun(changed.join(), (run) => run.update(made));
    } else {
      this.restart(revision, dragging);
    }
  }

  /** A challenge is graded from epoch 0, so there every change starts the run again. */
  get #isUnderWay(): boolean {
    const hasDiverged = this.#frame?.metrics.status === "diverged" && this.epochSought === this.epoch;
    return this.epochSought > 0 && !hasDiverged && !this.state.task;
  }

  /** Starts again with a change that the core has made, and says what else that cost. */
  restart({ experiment, aside, changed, displaced }: Revision, dragging = false): void {
    const { engine, catalog } = this.runtime;
    const before = this.bookmark;
    const said = this.#unannounced ? this.state.notice : undefined;
    const left = changed.length > 0 ? this.#left : undefined;
    const isBack = left && isSameExperiment(experiment, left.settings);
    const leavesEdits = hasLateEdits(before.experiment);
    if (leavesEdits) this.#left = { run: before, settings: engine.choose(this.choices, {}).experiment };
    else if (isBack || changed.length === 0) this.#left = undefined;
    this.#open(isBack && !leavesEdits ? { ...left.run, aside } : { experiment, epoch: 0, aside });

    const inSight = displaced.filter((name) => !this.state.hidden.has(name));
    const text = displacedText(catalog, leavesEdits ? [...inSight, "weights"] : inSight);
    if (text) this.offerUndo(text, before);
    else this.set({ notice: said });
    if (changed.length > 0 || before.experiment.changes) this.#announce(dragging);
  }

  /** Sets a weight, a bias or a learned parameter by hand. Training goes on from it. */
  editParameter(edit: ParameterEdit, dragging = false): void {
    if (this.state.fixed.includes("weights")) return;
    this.#dragging = dragging;
    if (this.state.task && this.epochSought > 0) this.#open({ ...this.bookmark, epoch: 0 });
    this.set({ playing: false, lastEdit: edit });
    this.#changeMidRun(JSON.stringify({ ...edit, value: 0 }), (run) => run.edit(edit));
  }

  #changeMidRun(name: string, make: (run: RemoteRun) => Promise<Branch | false>): void {
    this.#pausedAtLevel = false;
    this.#left = undefined;
    this.set({ notice: undefined });
    void this.settle();
    const sent = [...this.#pending];
    this.#runner.change(name, async (run) => {
      const branch = await make(run);
      if (branch) this.#pending = this.#pending.filter((change) => !sent.includes(change));
      return branch;
    });
  }

  /** A change to a rewound run gives it another future, and the old one stays as the faint curve. */
  #branch({ epoch, changes }: Branch): void {
    const { curve, experiment } = this.state;
    if (lastEpochOf(curve) > epoch) {
      this.set({ previousCurve: curve, curve: curve.filter((point) => point.epoch <= epoch) });
    }
    // The worker may be ahead of the frame on show.
    if (epoch > this.epochSought) this.#sought ??= epoch;
    this.set({ experiment: { ...experiment, changes } });
    this.comparer.sync();
    this.#announce(this.#dragging);
  }

  /** Shows the run as it was at an epoch that it has reached. */
  seek(epoch: number): void {
    const reached = lastEpochOf(this.state.curve);
    void this.settle();
    this.#sought = Math.min(epoch, reached);
    this.#runner.seek(this.#sought);
    this.set({ playing: false, findings: [], replayTo: undefined, settings: settingsAt(this.#recipe, this.#sought) });
  }

  /** Changes what the next frame is asked for. */
  look(part: Partial<State>): void {
    this.set(part);
    this.#runner.redraw();
    void this.settle();
  }

  /** Draws the plots over these two input columns. */
  sliceThrough(slice: number[]): void {
    this.look({ slice, probe: undefined });
    this.#runner.sliceThrough(slice);
  }

  /** Asks the worker something about the run as it is on show. */
  async fromRun<Result>(question: (run: RemoteRun) => Promise<Result>): Promise<Result> {
    await this.settle();
    return this.#runner.ask(question);
  }

  /** Starts again from the settings in force. */
  reset(): Promise<void> {
    this.set({ playing: false });
    this.restart(this.runtime.engine.choose(this.choices, {}));
    return this.settle();
  }

  newSeed(): void {
    this.edit({ seed: this.state.experiment.seed + 1 });
  }

  /** A run that has ended starts again: as it was or, if it was changed at its end, with that change. */
  play(): Promise<void> {
    if (this.#frame && this.#frame.metrics.status !== "training" && this.epochSought === this.epoch) {
      const { notice } = this.state;
      if (lastChangeEpoch(this.#recipe, this.epoch) === this.epoch) void this.reset();
      else this.#open({ ...this.bookmark, epoch: 0 });
      this.set({ notice: this.state.notice ?? notice });
    }
    // Training uses every unit, and so must the pictures of it.
    this.set({ playing: true, hasPlayed: true, notice: this.#offerOnShow, unitOff: false });
    return this.settle();
  }

  /** It also cancels a replay, which stays at the epoch that it has reached. */
  pause(): Promise<void> {
    this.set({ playing: false, replayTo: undefined });
    this.#runner.cancelSteps();
    this.#runner.redraw();
    return this.settle();
  }

  step(): Promise<void> {
    this.set({ playing: false, hasPlayed: true, unitOff: false });
    const settled = this.settle();
    this.#runner.step();
    return settled;
  }

  showUnitsFrom(column: number, first: number): void {
    const length = Math.max(column + 1, this.state.firstUnits.length);
    const firstUnits = Array.from({ length }, (_, at) => (at === column ? first : (this.state.firstUnits[at] ?? 0)));
    this.look({ firstUnits, pointedAt: undefined });
  }

  #show(frame: Frame, plane: Plane): void {
    const before = this.#frame;
    const { epoch, status } = frame.metrics;
    this.#frame = frame;
    if (this.#sought === epoch) this.#sought = undefined;
    if (status !== "training" || epoch >= (this.state.replayTo ?? 0)) this.set({ replayTo: undefined });
    const { experiment, curve, playing, turbo } = this.state;
    const settings = settingsAt(this.#recipe, this.epochSought);
    const hasGoal = Object.keys(settings.goal ?? {}).length > 0;
    const pausesAtLevel = playing && turbo && frame.trend.state === "levelled" && !this.#pausedAtLevel && !hasGoal;
    if (pausesAtLevel) this.#pausedAtLevel = true;
    this.set({
      shown: { experiment, plane, frame },
      curve: extendCurve(curve, frame),
      lastEdit: epoch === before?.metrics.epoch ? this.state.lastEdit : undefined,
      settings,
      playing: playing && (status === "training" || this.#sought !== undefined) && !pausesAtLevel,
    });
    if (epoch !== (before?.metrics.epoch ?? 0)) this.#emit("progress");
    if (status === "converged" && before?.metrics.status !== "converged") this.#emit("converged");
  }
}
