import { type ProxyMarked, proxy } from "comlink";
import type { Engine } from "../../../bindings/src/engine.ts";
import type { Trainer } from "../../../bindings/src/trainer.ts";
import type { RunCalls } from "../../../bindings/src/types/core.ts";
import type {
  Change,
  Experiment,
  Finding,
  FullExperiment,
  Inquiry,
  Metrics,
  ParameterEdit,
  Picture,
  Plane,
  Settings,
  Trend,
} from "../../../bindings/src/types/index.ts";
import { type FlatExperiment, unflatten } from "./flat-table.ts";
import { Reports } from "./reports.ts";
import { hearMessages } from "./yield.ts";

/** What a frame is to hold besides the metrics: the core's `RunCalls`, each with its arguments. */
export type Questions = { [Name in keyof RunCalls]?: Parameters<RunCalls[Name]> };
type Answers = { [Name in keyof RunCalls]?: ReturnType<RunCalls[Name]> };

/** The run at one epoch. Everything on the page is drawn from a single frame, so no two numbers can disagree. */
export interface Frame extends Answers {
  /** In a `live` frame they are those of a sample, and their epoch has a fraction. */
  metrics: Metrics;
  /** A run of pictures is also shown in the middle of an epoch. `measured` is its last pass over all of the rows. */
  live?: { measured: Metrics; train: number; test: number };
  /** The epochs done, with the share of one that is under way. */
  position: number;
  /** The points that the curve has gained since the frame before. */
  history: Metrics[];
  settings: Settings;
  trend: Trend;
  picture: Picture;
  questions: Questions;
}

/** Where a change gave the run another future, and all its `changes` up to there. */
export interface Branch {
  epoch: number;
  changes: Experiment["changes"];
}

/** The worker listens this often, so that Pause and every control are heard at once. */
const SLICE_MS = 10;
/** Flat out, training gets at least this many times the time that its frames take. */
const TRAINING_PER_FRAME = 12;
/** Pictures are worth more frames. With this and the passes over all of them, scoring takes under a fifth of training's time. */
const TRAINING_PER_LIVE_FRAME = 6;
const TRAINING_PER_FULL_PASS = 30;
/** And at least this long, because drawing a frame takes a core from training on a small machine. */
const SHORTEST_STRETCH_MS = 100;
/**
 * A run changes fastest at its start, where the core's history is too sparse. So each of its first epochs is scored, even
 * if no frame shows it: at most so many, and for at most so many parameters × rows, which take about a tenth of a second.
 */
const EARLY = { epochs: 500, work: 3e8 };

/** The worker's side of a run. */
export class Session {
  readonly #engine: Engine;
  #trainer: Trainer | undefined;
  #data: Experiment["data"];
  #shownEpoch = 0;
  /** How many epochs count as early, and those of them that have been scored since the last frame. */
  #earlyEpochs = 0;
  #early: Metrics[] = [];
  /** Time spent on the frame in the making, and training time still owed for the last one. */
  #frameMs = 0;
  #owedMs = 0;
  #interrupted = false;
  #showsPictures = false;
  #shownPosition = 0;
  /** The last pass over all of the rows, and the times before which neither it nor a live frame is made again. */
  #measured: { metrics: Metrics; trend: Trend } | undefined;
  #nextFullPass = 0;
  #nextLiveFrame = 0;

  readonly reports: Reports & ProxyMarked;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.reports = proxy(new Reports(engine, () => this.#run));
  }

  get #run(): Trainer {
    if (!this.#trainer) throw new Error("no run has been started");
    return this.#trainer;
  }

  /** A table that comes without its `cells` has the rows of the run before. */
  start(flat: FlatExperiment, columns?: number[]): Plane {
    this.#trainer?.dispose();
    this.#trainer = undefined;
    const experiment = unflatten(flat, this.#data);
    this.#data = experiment.data;
    this.#engine.holdTable(experiment);
    this.#trainer = this.#engine.createTrainer(experiment);
    this.#shownEpoch = this.#shownPosition = this.#frameMs = this.#owedMs = this.#nextLiveFrame = 0;
    this.#measured = undefined;
    const plane = this.plane(columns);
    this.#showsPictures = !!plane.image;
    const rows = plane.train.count + plane.test.count + plane.validationRows;
    this.#earlyEpochs = Math.min(EARLY.epochs, Math.floor(EARLY.work / (plane.parameters * rows)));
    this.#early = [];
    return plane;
  }

  plane(columns?: number[]): Plane {
    return this.#run.plane(columns);
  }

  /** The frame comes with the answer, since the page is busy drawing the last one and would be late to ask for it. */
  async train(until: number, questions: Questions): Promise<{ frame: Frame | undefined } | undefined> {
    return (await this.#trainUntil(until)) ? { frame: this.frame(questions) } : undefined;
  }

  get #hasMoved(): boolean {
    return this.#showsPictures ? this.#run.position > this.#shownPosition : this.#run.epoch > this.#shownEpoch;
  }

  /**
   * The timeline keeps whole epochs, which live frames pass over. So after such a frame the run stops for a snapshot at
   * the end of that epoch. Returns false if getting there needs another slice.
   */
  #rememberNextEpoch(until: number): boolean {
    const run = this.#run;
    const next = this.#shownEpoch + 1;
    if (!this.#showsPictures || run.epoch >= next || until <= next) return true;
    if (!run.reachWithin(next, SLICE_MS)) return false;
    run.remember();
    return true;
  }

  get #lastScored(): number {
    return this.#early.at(-1)?.epoch ?? this.#shownEpoch;
  }

  /** Scores the early epochs on the way to a position. Returns false if that needs another slice. */
  #passEarlyEpochs(until: number): boolean {
    const run = this.#run;
    const end = performance.now() + SLICE_MS;
    const last = Math.min(this.#earlyEpochs, Math.ceil(until) - 1);
    for (let next = Math.max(run.epoch, this.#lastScored + 1); next <= last; next++) {
      if (performance.now() > end || !run.reachWithin(next, SLICE_MS) || !run.measureWithin(SLICE_MS)) return false;
      const metrics = run.metrics();
      if (metrics.status !== "training") break;
      this.#early.push(metrics);
    }
    return true;
  }

  /** Trains until it reaches a position, a frame is due, or it is interrupted. Returns whether there is news to draw. */
  async #trainUntil(until: number): Promise<boolean> {
    const run = this.#run;
    this.#interrupted = false;
    do {
      const began = performance.now();
      if (this.#rememberNextEpoch(until) && this.#passEarlyEpochs(until) && run.reachWithin(until, SLICE_MS))
        return run.position === run.epoch || performance.now() >= this.#nextLiveFrame;
      this.#owedMs -= performance.now() - began;
      if (this.#hasMoved && this.#owedMs <= 0) return true;
      await hearMessages();
    } while (!this.#interrupted);
    return this.#hasMoved;
  }

  /** Returns false if the epoch under way needs another slice. */
  finishEpoch(): boolean {
    return this.#run.finishEpochWithin(SLICE_MS);
  }

  interrupt(): void {
    this.#interrupted = true;
  }

  /** The frame of the last whole epoch or, for pictures, of this moment. Nothing if measuring needs another slice. */
  frame(questions: Questions): Frame | undefined {
    const run = this.#run;
    const isLive = this.#showsPictures && run.ask("lookInsideEpoch", true);
    run.ask("lookInsideEpoch", false);
    const isStale = run.epoch !== this.#measured?.metrics.epoch && performance.now() >= this.#nextFullPass;
    if ((!isLive || isStale || !this.#measured) && !this.#measure()) return;
    const began = performance.now();
    const measured = this.#measured as Pick<Frame, "metrics" | "trend">;
    const all: Questions = { history: [{ after: this.#lastScored }], settings: [], picture: [{}], ...questions };
    const answers = isLive ? this.#liveAnswers(all, measured) : { ...measured, ...this.#answers(all) };
    run.remember();
    this.#shownEpoch = run.epoch;
    this.#shownPosition = run.position;
    const spent = performance.now() - began;
    const owed = this.#showsPictures ? spent * TRAINING_PER_LIVE_FRAME : (this.#frameMs + spent) * TRAINING_PER_FRAME;
    this.#owedMs = Math.max(SHORTEST_STRETCH_MS, owed);
    this.#nextLiveFrame = isLive ? performance.now() + owed : 0;
    this.#frameMs = 0;
    return {
      ...answers,
      history: [...this.#early.splice(0), ...(answers.history ?? [])],
      position: run.position,
      questions,
    } as Frame;
  }

  /** Scores all of the rows at the last whole epoch. Returns false if that needs another slice. */
  #measure(): boolean {
    const run = this.#run;
    const began = performance.now();
    const isDone = run.measureWithin(SLICE_MS);
    const scoring = this.#frameMs + performance.now() - began;
    if (isDone) this.#measured = { metrics: run.metrics(), trend: run.trend() };
    if (isDone) this.#nextFullPass = performance.now() + scoring * TRAINING_PER_FULL_PASS;
    this.#frameMs += performance.now() - began;
    return isDone;
  }

  #answers(questions: Questions): Answers {
    const run = this.#run;
    const answer = ([name, args]: [string, unknown[]?]) => [name, args && Reflect.apply(run.ask, run, [name, ...args])];
    return Object.fromEntries(Object.entries(questions).map(answer));
  }

  #liveAnswers(questions: Questions, measured: Pick<Frame, "metrics" | "trend">): Partial<Frame> {
    const run = this.#run;
    run.ask("lookInsideEpoch", true);
    try {
      const { metrics, train, test, sentence } = run.ask("glimpse");
      const { trend } = measured;
      return {
        ...this.#answers(questions),
        metrics: { ...metrics, epoch: run.position },
        trend: trend.state === "levelled" ? trend : { ...trend, state: "learning", sentence },
        live: { measured: measured.metrics, train, test },
      };
    } finally {
      run.ask("lookInsideEpoch", false);
    }
  }

  update(change: Change): Branch | false {
    return this.#change((run) => run.update(change));
  }

  edit(edits: ParameterEdit[]): Branch | false {
    return this.#change((run) => {
      for (const edit of edits) run.edit(edit);
    });
  }

  /**
   * A change is made between two epochs, so that the next frame shows it, and it drops the changes that lay ahead.
   * Returns false if the epoch under way needs another slice first.
   */
  #change(make: (run: Trainer) => void): Branch | false {
    const run = this.#run;
    if (!run.finishEpochWithin(SLICE_MS)) return false;
    make(run);
    run.branch();
    return { epoch: run.epoch, changes: run.experiment().changes };
  }

  /** Returns false if getting there needs another slice. */
  seek(epoch: number): boolean {
    this.#early = [];
    return this.#run.seekWithin(epoch, SLICE_MS);
  }

  diagnose(): Finding[] {
    return this.#run.diagnose();
  }

  inquire(): Inquiry {
    return this.#run.ask("inquire", {});
  }

  save(): FullExperiment {
    return this.#run.save();
  }
}
