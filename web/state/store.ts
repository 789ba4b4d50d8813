import { readPresentation } from "../../bindings/src/presentation.ts";
import { SETUP_KEYS, type Setup } from "../../bindings/src/setup.ts";
import type {
  Choices,
  Experiment,
  FullExperiment,
  ParameterEdit,
  Plane,
  Revision,
} from "../../bindings/src/types/index.ts";
import { hasLateEdits, lastChangeEpoch } from "./changes.ts";
import { type Bookmark, Run } from "./run.ts";
import type { Runtime } from "./runtime.ts";
import { asGraded, asideWhere, setupOf } from "./setup.ts";
import { initialState, type Notice, type SliceKey, type State, slicesAfter } from "./state.ts";
import { displacedText, labelsOf, refusalText } from "./words.ts";
import { isSameExperiment } from "./worker/flat-table.ts";
import type { Questions } from "./worker/session.ts";

/** "change" is of the experiment, and "step" is anything that Back should undo. */
export type StoreEvent = "state" | "step" | "change" | "progress" | "converged";

/** Where in the playground the user is. */
export type Destination = Partial<Pick<State, "view" | "lesson" | "step" | "compare" | "pair">>;

/** What a store needs of the features around it. */
export interface StoreHost {
  emit(event: StoreEvent): void;
  /** What they want to know with the next frame. */
  questions(state: State, plane: Plane): Questions;
  /** The names that `open` may hold. */
  tools: string[];
}

/**
 * The one owner of an element's state. `edit` changes a setting, `open` replaces the experiment, `present` replaces all
 * that a link holds, and `navigate` goes to another view. Playing is for `run`, and the rest for the features' slices.
 */
export class Store {
  state: State;
  readonly runtime: Runtime;
  readonly run: Run;
  readonly #host: StoreHost;
  /** Whether a slider is being dragged, and whether the drag has made a change that is still to be announced. */
  #dragging = false;
  #unannounced = false;
  /** The last run that a change left behind with weights set by hand in it, and the settings that lead back to it. */
  #left: { run: Bookmark; settings: FullExperiment } | undefined;
  #lifetime = new AbortController();

  constructor(runtime: Runtime, host: StoreHost) {
    this.runtime = runtime;
    this.state = initialState(runtime.engine.complete());
    this.#host = host;
    this.run = new Run(this, {
      set: (part) => this.#set(part),
      emit: host.emit,
      questions: (plane) => host.questions(this.state, plane),
      onBranch: () => {
        this.#left = undefined;
        this.#announce();
      },
    });
  }

  /** All that has been chosen, as the core needs it to make a change. */
  get choices(): Choices {
    const { experiment, epoch, aside } = this.run.bookmark;
    return { base: experiment, epoch, aside, fixed: this.state.fixed };
  }

  /** What a link to this playground holds. */
  get setup(): Setup {
    return setupOf(this.state, this.run.rewoundTo);
  }

  /** Aborts when the element leaves the page. Whatever starts a worker of its own stops it then. */
  get closing(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** A notice with something to press stays until the next change. */
  get offerOnShow(): Notice | undefined {
    return this.state.notice?.action && this.state.notice;
  }

  #set(part: Partial<State>): void {
    if (Object.entries(part).every(([key, value]) => this.state[key as keyof State] === value)) return;
    this.state = { ...this.state, ...part };
    this.#host.emit("state");
  }

  /** Features call this through their `Slice`. */
  setSlice(key: SliceKey, value: unknown): void {
    this.#set({ slices: new Map(this.state.slices).set(key, value) });
    this.run.refresh();
  }

  showTools(open: string[]): void {
    this.#set({ open });
    this.run.refresh();
  }

  showLandscape(landscape: State["landscape"]): void {
    this.#set({ landscape });
  }

  /** The step of the lesson, counted from 1. It is in the link, but is nothing for Back to undo. */
  showStep(step: number): void {
    this.#set({ step });
  }

  setVisible(isVisible: boolean): void {
    const wasVisible = this.state.isVisible;
    this.#set({ isVisible });
    if (isVisible || wasVisible) void this.run.ready();
  }

  /** Frees the workers. */
  close(): void {
    this.#set({ isVisible: false });
    this.run.close();
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
  }

  notify(text: string, action?: Notice["action"], view = action && this.state.view): void {
    this.#set({ notice: { kind: "info", text, action, view } });
  }

  complain(text: string, action?: Notice["action"]): void {
    this.#set({ notice: { kind: "error", text, action } });
  }

  dismiss(): void {
    this.#set({ notice: undefined });
  }

  /** Says why the core would not take something that was typed or chosen. */
  refuse(error: unknown): void {
    this.#set({ lastEdit: undefined });
    this.complain(`That change was not made. ${refusalText(this.runtime.catalog, error)}.`);
  }

  /** Says what has happened, and offers the way back to a run. */
  offerUndo(text: string, run: Bookmark): void {
    const act = () => {
      this.#replaceRun(run, { playing: false });
      this.#announce();
    };
    this.notify(text, { label: "Undo", act }, "train");
  }

  /** Replaces the whole setup, or throws and changes nothing. A run that already shows it goes on. */
  present(setup: Setup, { isUsersChange = false } = {}): void {
    const { engine } = this.runtime;
    const before = this.state;
    const presentation = readPresentation(engine, setup, this.#host.tools);
    // A new challenge starts from its own experiment, unless an answer comes with it.
    const isLeftOver = setup.experiment === before.experiment && setup.challenge !== before.challenge;
    const start = isLeftOver || !setup.experiment ? presentation.task?.experiment : undefined;
    const experiment = start ?? engine.complete(setup.experiment);
    const epoch = (start ? undefined : setup.epoch) ?? lastChangeEpoch(experiment);
    const aside = setup.aside ? engine.choose({ base: experiment, aside: setup.aside }, {}).aside : {};
    const isSetting = (name: string) => this.runtime.catalog.controls.some((one) => one.name === name && one.isSetting);
    const rest: Partial<State> = {
      ...Object.fromEntries(Object.keys(SETUP_KEYS).map((key) => [key, undefined])),
      ...presentation,
      fixed: [...new Set([...presentation.hidden, ...presentation.locked])].filter(isSetting),
      experiment: before.experiment,
      aside: setup.experiment === before.experiment ? before.aside : aside,
      playing: before.playing || (!!setup.autoplay && !before.autoplay),
      notice: undefined,
    };
    const isOnShow =
      isSameExperiment(experiment, before.experiment) &&
      setup.challenge === before.challenge &&
      epoch <= this.run.epochSought &&
      lastChangeEpoch(experiment, epoch) === lastChangeEpoch(experiment, this.run.epochSought);
    if (isOnShow) this.#set(rest);
    else this.#replaceRun({ experiment, epoch, aside }, rest);
    this.run.refresh();
    if (before.isVisible) void this.run.ready();
    if (isUsersChange && !isOnShow) this.#host.emit("change");
  }

  /** Goes to another view, lesson or comparison, as a step that Back undoes. */
  navigate(to: Destination): void {
    this.#set({ ...this.#arrivingAt(to), notice: this.offerOnShow, slices: slicesAfter(this.state, "navigation") });
    if (this.state.isVisible) void this.run.ready();
    this.#host.emit("step");
  }

  /** A link from another view is not to the comparison or the pair that was left, whose results wait in a slice. */
  #arrivingAt(to: Destination): Destination {
    const { view } = this.state;
    return (view === "compare" || view === "pair") && to.view && to.view !== view ? { [view]: undefined, ...to } : to;
  }

  #replaceRun(run: Bookmark, rest: Partial<State> = {}): void {
    this.run.replace(asGraded(this.runtime, { ...this.state, ...rest }, run), rest);
  }

  /** A whole drag of a slider counts as one change, which is announced when it ends. */
  #announce(): void {
    this.#unannounced = this.#dragging;
    if (this.#dragging) return;
    this.#host.emit("change");
    this.#host.emit("step");
  }

  /** Starts a run of exactly this experiment. The caller has seen to the locks, or is the one who sets them. */
  open(
    experiment: FullExperiment,
    { epoch = lastChangeEpoch(experiment), ...to }: Destination & { epoch?: number } = {},
  ): void {
    const held = this.state.fixed.length > 0 ? this.runtime.engine.hold(this.choices, experiment) : undefined;
    const kept = held?.overruled.length === 0 ? held.aside : {};
    // Weights that this run leaves behind would otherwise come back with the next change.
    const aside = asideWhere(kept, (control) => control !== "weights" || this.state.fixed.includes(control)) ?? {};
    this.#dragging = false;
    this.#replaceRun({ experiment, epoch, aside }, { ...this.#arrivingAt(to), ...(to.view && { playing: false }) });
    this.#announce();
  }

  /** Opens saved work, which is no change of it, with the teacher's values put back. It throws if that is not valid. */
  resume(saved: Experiment, epoch?: number): void {
    const { engine, catalog } = this.runtime;
    const { experiment, aside, overruled } = engine.hold(this.choices, saved);
    this.#replaceRun({ experiment, epoch: epoch ?? lastChangeEpoch(experiment), aside });
    // A challenge sets the goal itself, and leaves it out of work that cannot measure it.
    const putBack = overruled.filter((name) => name !== "goal" || !this.state.task);
    if (putBack.length === 0) return;
    this.notify(`This exercise fixes ${labelsOf(catalog, putBack)}, so the work opens with its value.`);
  }

  /** The labels of those of the fixed controls that it would take to get to this experiment, or "" if none. */
  lockedBy(wanted: Experiment, fixed = this.state.fixed): string {
    const { engine, catalog } = this.runtime;
    if (fixed.length === 0) return "";
    const { experiment, overruled } = engine.hold({ ...this.choices, fixed }, wanted);
    // An experiment leaves out a setting that is off, such as dropout, and `hold` fills that in without overruling
    // anything. Such a setting shows on the way back, from the wanted experiment to the one that was held.
    const { changes: _, weights: __, ...settings } = experiment;
    const filledIn = () => engine.choose({ base: { ...wanted, changes: undefined }, fixed }, settings).overruled;
    return labelsOf(catalog, (overruled.length > 0 ? overruled : filledIn()).slice(0, 1));
  }

  /**
   * Makes a change: in the middle of the run where the core allows that, and otherwise by starting again.
   * A slider that is still being dragged passes `dragging`, and `aside` replaces what has been set aside so far.
   */
  edit(change: Experiment, { dragging = false, restarts = false, aside: before = this.choices.aside } = {}): void {
    const { engine, catalog } = this.runtime;
    let revision: Revision;
    try {
      revision = engine.choose({ ...this.choices, aside: before }, change);
    } catch (error) {
      this.refuse(error);
      return;
    }
    this.#dragging = dragging;
    const { aside, changed, overruled, midRun } = revision;
    // A challenge is graded from epoch 0, so there every change starts the run again.
    const hasBegun = this.run.epochSought > 0 || !!this.run.frame?.live;
    const isUnderWay = hasBegun && this.run.status !== "diverged" && !this.state.task;
    const made = isUnderWay ? midRun : null;
    if (restarts || (changed.length > 0 && !made)) {
      this.#restart(revision);
    } else if (changed.length > 0 && made) {
      this.#changeMidRun(() => this.run.update(made, aside));
    } else if (overruled.length > 0) {
      this.refuse(new Error(`This exercise fixes ${labelsOf(catalog, overruled)}`));
    } else if (this.#unannounced) {
      this.#announce();
    }
  }

  /** Starts again with a change that the core has made, and says what else that cost. */
  #restart({ experiment, aside, changed, displaced }: Revision): void {
    const { engine, catalog } = this.runtime;
    const before = this.run.bookmark;
    const notice = this.#unannounced ? this.state.notice : undefined;
    const left = changed.length > 0 ? this.#left : undefined;
    const isBack = left && isSameExperiment(experiment, left.settings);
    const leavesEdits = hasLateEdits(before.experiment);
    if (leavesEdits) this.#left = { run: before, settings: engine.choose(this.choices, {}).experiment };
    else if (isBack || changed.length === 0) this.#left = undefined;
    this.#replaceRun(isBack && !leavesEdits ? { ...left.run, aside } : { experiment, epoch: 0, aside }, { notice });

    const inSight = displaced.filter((name) => !this.state.hidden.has(name));
    const losesWeights = leavesEdits || inSight.includes("weights");
    const text = displacedText(catalog, inSight, losesWeights, [before.experiment, experiment]);
    if (losesWeights) this.offerUndo(text, before);
    else if (text) this.notify(text);
    if (changed.length > 0 || before.experiment.changes) this.#announce();
  }

  /** As `edit`, for a weight, a bias or a learned parameter, or for several as one change. */
  editParameter(edit: ParameterEdit | ParameterEdit[], { dragging = false } = {}): void {
    if (this.state.fixed.includes("weights")) return;
    this.#dragging = dragging;
    if (this.state.task && this.run.epochSought > 0) this.#replaceRun({ ...this.run.bookmark, epoch: 0 });
    this.#changeMidRun(() => this.run.setParameters([edit].flat()));
  }

  #changeMidRun(change: () => void): void {
    const before = this.run.bookmark;
    change();
    if (hasLateEdits(before.experiment, before.epoch)) {
      this.offerUndo("The weights that were set by hand at a later epoch are left behind.", before);
    }
  }
}
