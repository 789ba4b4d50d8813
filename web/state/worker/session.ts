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
  metrics: Metrics;
  /** The points that the core's history has gained since the frame before. */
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
/** And at least this long, because drawing a frame takes a core from training on a small machine. */
const SHORTEST_STRETCH_MS = 100;

/** The worker's side of a run. */
export class Session {
  readonly #engine: Engine;
  #trainer: Trainer | undefined;
  #data: Experiment["data"];
  #shownEpoch = 0;
  /** Time spent on the frame in the making, and training time still owed for the last one. */
  #frameMs = 0;
  #owedMs = 0;
  #interrupted = false;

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
    this.#shownEpoch = this.#frameMs = this.#owedMs = 0;
    return this.plane(columns);
  }

  plane(columns?: number[]): Plane {
    return this.#run.plane(columns);
  }

  /** The frame comes with the answer, since the page is busy drawing the last one and would be late to ask for it. */
  async train(until: number, questions: Questions): Promise<{ frame: Frame | undefined } | undefined> {
    return (await this.#trainUntil(until)) ? { frame: this.frame(questions) } : undefined;
  }

  /** Trains until it reaches an epoch, a frame is due, or it is interrupted. Returns whether there is news to draw. */
  async #trainUntil(until: number): Promise<boolean> {
    const run = this.#run;
    this.#interrupted = false;
    do {
      const began = performance.now();
      if (run.trainWithin(Math.max(0, until - run.epoch), SLICE_MS)) return true;
      this.#owedMs -= performance.now() - began;
      if (run.epoch > this.#shownEpoch && this.#owedMs <= 0) return true;
      await hearMessages();
    } while (!this.#interrupted);
    return run.epoch > this.#shownEpoch;
  }

  interrupt(): void {
    this.#interrupted = true;
  }

  /** The frame of the last whole epoch, or nothing if measuring it needs another slice. */
  frame(questions: Questions): Frame | undefined {
    const run = this.#run;
    const began = performance.now();
    if (!run.measureWithin(SLICE_MS)) {
      this.#frameMs += performance.now() - began;
      return;
    }
    const all: Questions = {
      metrics: [],
      history: [{ after: this.#shownEpoch }],
      settings: [],
      trend: [],
      picture: [{}],
      ...questions,
    };
    const answers = Object.entries(all).map(([name, args]) => [
      name,
      args && Reflect.apply(run.ask, run, [name, ...args]),
    ]);
    const frame: Frame = { ...Object.fromEntries(answers), questions };
    run.remember();
    this.#shownEpoch = run.epoch;
    this.#owedMs = Math.max(SHORTEST_STRETCH_MS, (this.#frameMs + performance.now() - began) * TRAINING_PER_FRAME);
    this.#frameMs = 0;
    return frame;
  }

  update(change: Change): Branch | false {
    return this.#change((run) => run.update(change));
  }

  edit(edit: ParameterEdit): Branch | false {
    return this.#change((run) => run.edit(edit));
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
