import type { Remote } from "comlink";
import type { Finding, FullExperiment, Plane } from "../../bindings/src/types/index.ts";
import { epochsPerSecond, nextScreenRefresh, type Speed, turboTarget } from "./pace.ts";
import { Bridge } from "./worker/bridge.ts";
import { flatten, hasSameRows } from "./worker/flat-table.ts";
import type { Jobs } from "./worker/main.ts";
import type { Branch, Frame, Questions } from "./worker/session.ts";

export type RemoteRun = Remote<Jobs>["run"];

export interface RunnerHost {
  /** How fast the run should go on just now, if at all. */
  pace(): Speed | undefined;
  /** The epoch that play must not pass without a frame. */
  pauseAt(): number | undefined;
  questions(plane: Plane): Questions;
  wantsDiagnosis(): boolean;
  /** Gives the worker the data that the experiment only names. */
  supply(bridge: Bridge, experiment: FullExperiment, signal: AbortSignal): Promise<void>;
  onMissingData(error: Error): void;
  onFrame(frame: Frame, plane: Plane): void;
  onFindings(findings: Finding[]): void;
  onBranch(branch: Branch): void;
  onRefusal(error: Error): void;
  onCrash(error: Error): void;
}

/** Something to do to the run. It is tried again for as long as it returns false. */
interface Call {
  name: string;
  call(run: RemoteRun, agenda: Agenda): Promise<unknown>;
}

/** Epochs to train, with frames on the way. They count from the epoch on show when their turn comes. */
interface Advance {
  epochs: number;
  from?: number;
}

type Order = Call | Advance;

/** What is still to be done for one run. A restart replaces it, and replies that were meant for it are dropped. */
interface Agenda {
  experiment: FullExperiment;
  columns?: number[];
  /** Aborts when the agenda is replaced. */
  replaced: AbortController;
  hasData?: boolean;
  plane?: Plane;
  /** They are carried out in turn, so that a change lands at the epoch that was asked for before it. */
  orders: Order[];
  /** The epoch on show, and whether the run has ended there. */
  epoch: number;
  hasEnded: boolean;
  /** For pictures: the epoch on show with its fraction, and whether the worker may be in the middle of one. */
  position: number;
  isInsideEpoch?: boolean;
  needsFrame: boolean;
  /** The questions of the last frame, as JSON. */
  asked?: string;
  /** Whether the run has moved since its diagnosis, and the time before which play does not stop for another. */
  needsDiagnosis: boolean;
  nextDiagnosis: number;
  /** Epochs that the clock has earned, and when it was last read. */
  earned: number;
  clock?: number;
}

/** Long enough to read a finding, and to leave play 98% of the time. */
const DIAGNOSIS_GAP_MS = 700;
const PLAY_PER_DIAGNOSIS = 50;

/** Keeps the worker in step with what the page wants, one short call at a time. */
export class Runner {
  readonly #wasm: ArrayBuffer;
  readonly #host: RunnerHost;
  #bridge: Bridge | undefined;
  /** The experiment that the worker was last given, whose table it still has. */
  #sent: FullExperiment | undefined;
  #agenda: Agenda | undefined;
  #working: Promise<void> | undefined;
  #atRest: (() => void)[] = [];
  #training = false;
  #refresh: Promise<unknown> | undefined;

  constructor(wasm: ArrayBuffer, host: RunnerHost) {
    this.#wasm = wasm;
    this.#host = host;
  }

  /** Replaces the run, and brings the new one to `epoch`. Nothing happens until `wake`. */
  load(experiment: FullExperiment, epoch = 0, columns?: number[]): void {
    this.#agenda?.replaced.abort();
    this.#agenda = {
      experiment,
      columns,
      replaced: new AbortController(),
      orders: [{ epochs: epoch }],
      epoch: 0,
      position: 0,
      hasEnded: false,
      needsFrame: true,
      needsDiagnosis: true,
      nextDiagnosis: 0,
      earned: 0,
    };
  }

  /** It replaces the order before it if that has the same name, so that a drag never runs up a backlog. */
  #order(name: string, call: Call["call"]): void {
    const orders = this.#agenda?.orders ?? [];
    const last = orders.at(-1);
    if (last && "name" in last && last.name === name) orders.pop();
    orders.push({ name, call });
  }

  /** Orders a change in the middle of the run. */
  change(name: string, make: (run: RemoteRun) => Promise<Branch | false>): void {
    this.#order(name, async (run, agenda) => {
      try {
        const branch = await make(run);
        if (branch && agenda === this.#agenda) this.#host.onBranch(branch);
        return branch;
      } catch (error) {
        // The core refuses with a plain Error, and is none the worse for it.
        if ((error as Error).name !== "Error") throw error;
        if (agenda === this.#agenda) this.#host.onRefusal(error as Error);
        return true;
      }
    });
  }

  seek(epoch: number): void {
    this.cancelSteps();
    this.#order("seek", (run) => run.seek(epoch));
  }

  plotAlong(columns: number[]): void {
    this.#order("slice", async (run, agenda) => {
      agenda.plane = await run.plane(columns);
    });
  }

  /** Asks the run something, between the calls that keep it going. */
  ask<Result>(question: (run: RemoteRun) => Promise<Result>): Promise<Result> {
    return this.#bridge?.call(({ run }) => question(run)) ?? Promise.reject(new Error("the run has been closed"));
  }

  step(epochs = 1): void {
    const last = this.#agenda?.orders.at(-1);
    if (last && "epochs" in last) last.epochs += epochs;
    else this.#agenda?.orders.push({ epochs });
  }

  cancelSteps(): void {
    if (this.#agenda) this.#agenda.orders = this.#agenda.orders.filter((order) => "call" in order);
  }

  /** Returns whether the questions have changed, so that another frame is due. */
  refresh(): boolean {
    const agenda = this.#agenda;
    if (!agenda?.plane || JSON.stringify(this.#host.questions(agenda.plane)) === agenda.asked) return false;
    agenda.needsFrame = true;
    return true;
  }

  #questions(agenda: Agenda, plane: Plane): Questions {
    const questions = this.#host.questions(plane);
    agenda.asked = JSON.stringify(questions);
    return questions;
  }

  /** Resolves once all that was asked for is on show, leaving aside play that goes on. */
  wake(): Promise<void> {
    const done = new Promise<void>((resolve) => this.#atRest.push(resolve));
    // If the worker has died, the call to train reports it.
    if (this.#training) this.#bridge?.call(({ run }) => run.interrupt()).catch(() => {});
    this.#working ??= Promise.resolve().then(() => this.#work());
    return done;
  }

  close(): void {
    const bridge = this.#bridge;
    this.#agenda?.replaced.abort();
    this.#bridge = this.#agenda = this.#sent = undefined;
    bridge?.close();
  }

  async #work(): Promise<void> {
    for (let agenda = this.#agenda; agenda; agenda = this.#agenda) {
      try {
        const task = this.#nextTask(agenda);
        if (!task) break;
        await task;
      } catch (error) {
        if (agenda === this.#agenda) this.#crash(error as Error);
      }
    }
    this.#working = undefined;
    this.#rest();
  }

  #crash(error: Error): void {
    this.close();
    this.#host.onCrash(error);
  }

  #rest(): void {
    for (const resolve of this.#atRest.splice(0)) resolve();
  }

  #nextTask(agenda: Agenda): Promise<void> | undefined {
    this.#bridge ??= new Bridge(this.#wasm, (error) => this.#crash(error));
    const bridge = this.#bridge;
    const { plane } = agenda;
    if (!agenda.hasData) return this.#supply(bridge, agenda);
    if (!plane) return this.#start(bridge, agenda);
    const [order] = agenda.orders;
    if (order && "call" in order) return this.#obey(bridge, agenda, order);
    if (agenda.needsFrame) return this.#draw(bridge, agenda, plane);
    const train = (until: number) => this.#train(bridge, agenda, plane, until);
    if (order) {
      order.from ??= agenda.epoch;
      const until = order.from + order.epochs;
      if (until > agenda.epoch && !agenda.hasEnded) return train(Math.min(until, turboTarget(agenda.epoch)));
      agenda.orders.shift();
      return this.#nextTask(agenda);
    }

    const pace = this.#host.pace();
    // A run rests only between epochs, where it can be measured in full, linked to and exported.
    if (!pace && agenda.isInsideEpoch) {
      agenda.isInsideEpoch = false;
      this.#order("finish", (run) => run.finishEpoch());
      return this.#nextTask(agenda);
    }
    this.#rest();
    if (!pace || pace === "turbo") agenda.clock = undefined;
    if (agenda.clock === undefined && plane.image) agenda.earned = 0;
    const isDue = agenda.needsDiagnosis && (!pace || performance.now() > agenda.nextDiagnosis);
    if (isDue && this.#host.wantsDiagnosis()) return this.#diagnose(bridge, agenda);
    if (!pace) return;
    const pauseAt = this.#host.pauseAt() ?? 0;
    const play = (until: number) => train(pauseAt > agenda.epoch ? Math.min(until, pauseAt) : until);
    if (pace === "turbo") return play(turboTarget(agenda.epoch));
    if (plane.image) return this.#playPictures(agenda, epochsPerSecond(pace, agenda.position, plane.train.count), play);
    if (agenda.earned >= 1) return play(agenda.epoch + Math.floor(agenda.earned));
    return this.#tick(agenda, epochsPerSecond(pace, agenda.epoch));
  }

  async #start(bridge: Bridge, agenda: Agenda): Promise<void> {
    const { experiment, columns } = agenda;
    const flat = flatten(experiment);
    if (hasSameRows(experiment.data, this.#sent?.data)) flat.cells = undefined;
    this.#sent = experiment;
    agenda.plane = await bridge.call(({ run }) => run.start(flat, columns));
  }

  async #supply(bridge: Bridge, agenda: Agenda): Promise<void> {
    try {
      await this.#host.supply(bridge, agenda.experiment, agenda.replaced.signal);
      agenda.hasData = true;
    } catch (error) {
      if (agenda !== this.#agenda) return;
      this.close();
      this.#host.onMissingData(error as Error);
    }
  }

  async #obey(bridge: Bridge, agenda: Agenda, order: Call): Promise<void> {
    const isDone = (await bridge.call(({ run }) => order.call(run, agenda))) !== false;
    if (isDone && agenda.orders[0] === order) agenda.orders.shift();
    agenda.needsFrame = agenda.needsDiagnosis = true;
    // A drag sends orders faster than they are done, and must still be seen to move.
    if (isDone && agenda.plane && agenda === this.#agenda) await this.#draw(bridge, agenda, agenda.plane);
  }

  async #diagnose(bridge: Bridge, agenda: Agenda): Promise<void> {
    agenda.needsDiagnosis = false;
    const began = performance.now();
    const findings = await bridge.call(({ run }) => run.diagnose());
    agenda.nextDiagnosis = began + Math.max(DIAGNOSIS_GAP_MS, PLAY_PER_DIAGNOSIS * (performance.now() - began));
    if (agenda === this.#agenda) this.#host.onFindings(findings);
  }

  async #train(bridge: Bridge, agenda: Agenda, plane: Plane, until: number): Promise<void> {
    const request = this.#questions(agenda, plane);
    this.#training = true;
    agenda.isInsideEpoch = !!plane.image;
    const news = await bridge
      .call(({ run }) => run.train(until, request))
      .finally(() => {
        this.#training = false;
      });
    if (news) this.#show(agenda, plane, news.frame);
  }

  async #draw(bridge: Bridge, agenda: Agenda, plane: Plane): Promise<void> {
    agenda.needsFrame = false;
    const request = this.#questions(agenda, plane);
    this.#show(agenda, plane, await bridge.call(({ run }) => run.frame(request)));
  }

  #show(agenda: Agenda, plane: Plane, frame: Frame | undefined): void {
    if (agenda !== this.#agenda) return;
    if (!frame) {
      agenda.needsFrame = true;
      return;
    }
    // A network too slow for the pace does not run up a debt. Pictures are trained in whole batches, which may go further
    // than was earned, and the clock then has to catch up. It need not after an epoch was finished for a change.
    const moved = frame.live ? frame.position - agenda.position : 0;
    agenda.earned = plane.image ? Math.min(0, agenda.earned - moved) : agenda.earned % 1;
    agenda.position = frame.position;
    agenda.isInsideEpoch = !!plane.image && !Number.isInteger(frame.position);
    const epoch = Math.floor(frame.metrics.epoch);
    agenda.needsDiagnosis ||= agenda.epoch !== epoch;
    agenda.epoch = epoch;
    agenda.hasEnded = frame.metrics.status !== "training";
    this.#host.onFrame(frame, plane);
  }

  async #playPictures(agenda: Agenda, epochsASecond: number, train: (until: number) => Promise<void>) {
    await this.#tick(agenda, epochsASecond);
    if (agenda === this.#agenda && agenda.earned > 0 && this.#host.pace()) await train(agenda.position + agenda.earned);
  }

  async #tick(agenda: Agenda, epochsASecond: number): Promise<void> {
    await this.#refresh;
    // Asked for now, so that a frame which comes late, after a diagnosis say, does not cost the next one too.
    this.#refresh = nextScreenRefresh();
    const now = performance.now();
    const seconds = Math.min(now - (agenda.clock ?? now), 100) / 1000;
    agenda.clock = now;
    agenda.earned += seconds * epochsASecond;
  }
}
