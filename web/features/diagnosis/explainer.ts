import { piecesOfInquiry } from "../../../bindings/src/digits/needs.ts";
import type { Finding, FullExperiment } from "../../../bindings/src/types/index.ts";
import { lastChangeEpoch } from "../../state/changes.ts";
import { supplyDigits } from "../../state/digits.ts";
import type { Store } from "../../state/store.ts";
import { Bridge } from "../../state/worker/bridge.ts";
import { type Explanation, explanation } from "./state.ts";

/** The run that trials are about. An answer holds only while all of this does. */
interface Subject {
  experiment: FullExperiment;
  lastChange: number;
  fixed: string;
  /** The latest epoch that was looked at, and the instant findings that led to the look. */
  epoch: number;
  findings: Finding[];
}

/** Tries the remedies of the run on show whenever the instant look finds something, in a worker of its own. */
class Explainer {
  readonly #store: Store;
  #subject: Subject | undefined;
  #job: AbortController | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  follow(): void {
    const { state } = this.#store;
    if (this.#subject && !this.#holds(this.#subject)) this.#forget();
    else if (state.findings.length > 0 && state.isVisible && state.view !== "compare" && this.#isDue()) this.start();
  }

  #holds({ experiment, lastChange, fixed, epoch }: Subject): boolean {
    const { run, state } = this.#store;
    return (
      explanation.of(state) !== undefined &&
      (state.isVisible || !this.#job) &&
      run.bookmark.experiment === experiment &&
      run.epochSought >= epoch &&
      lastChangeEpoch(experiment, run.epochSought) === lastChange &&
      state.fixed.join() === fixed
    );
  }

  /** A run that plays is looked at again when its findings change or it has doubled its length, and a paused one at once. */
  #isDue(): boolean {
    const { run, state } = this.#store;
    const subject = this.#subject;
    const isOnItsWay = run.bookmark.experiment !== state.experiment || run.epochSought !== run.epoch || !run.frame;
    const { answer, isCostly } = explanation.of(state) ?? {};
    if (this.#job || isOnItsWay || isCostly || subject?.findings === state.findings) return false;
    if (!subject || !answer) return true;
    if (!state.playing) return run.epoch !== answer.epoch;
    const hasOtherCause = state.findings[0]?.title !== subject.findings[0]?.title;
    return hasOtherCause || run.epoch > Math.max(answer.epochs, 2 * answer.epoch);
  }

  #forget(): void {
    this.#job?.abort();
    this.#job = this.#subject = undefined;
    explanation.set(this.#store, undefined);
  }

  /** Stops trials that the user asked for. */
  cancel(): void {
    this.#job?.abort();
    this.#job = undefined;
    explanation.set(this.#store, { stage: "asking", isCostly: true });
  }

  start({ isAskedFor = false } = {}): void {
    const store = this.#store;
    const { experiment, findings, fixed } = store.state;
    const { epoch } = store.run;
    const job = new AbortController();
    this.#job = job;
    this.#subject = {
      experiment,
      lastChange: lastChangeEpoch(experiment, epoch),
      fixed: fixed.join(),
      epoch,
      findings,
    };
    explanation.set(store, { ...explanation.of(store.state), stage: "trying" });
    void this.#try(job.signal, isAskedFor)
      // If the trials cannot be made, the instant findings stay, with their untried remedies.
      .catch((): Explanation => ({ stage: "asking", isCostly: true }))
      .then((result) => {
        if (job.signal.aborted) return;
        job.abort();
        this.#job = undefined;
        explanation.set(store, result);
      });
  }

  async #try(signal: AbortSignal, isAskedFor: boolean): Promise<Explanation> {
    const store = this.#store;
    const inquiry = await store.run.ask((run) => run.inquire());
    if (signal.aborted || inquiry.suspects.length === 0) return { stage: "done" };
    if (inquiry.isCostly && !isAskedFor) return { stage: "asking", isCostly: true };
    const bridge = new Bridge(store.runtime.wasm);
    signal.addEventListener("abort", () => bridge.close());
    await supplyDigits(store, bridge, piecesOfInquiry(store.runtime.engine, inquiry), signal);
    const findings = await bridge.call(({ explaining }) => explaining.run(inquiry, store.state.fixed));
    return { stage: "done", isCostly: isAskedFor, answer: { findings, epoch: inquiry.epoch, epochs: inquiry.epochs } };
  }
}

const explainers = new WeakMap<Store, Explainer>();

export function explainerOf(store: Store): Explainer {
  const explainer = explainers.get(store) ?? new Explainer(store);
  explainers.set(store, explainer);
  return explainer;
}
