import type { Comparison } from "../../../bindings/src/comparison.ts";
import { type ComparisonSetup, withDistinctNames } from "../../../bindings/src/setup.ts";
import type {
  ComparisonResult,
  ComparisonSpec,
  Experiment,
  FullExperiment,
  Goal,
  RunRecord,
} from "../../../bindings/src/types/index.ts";
import { hasLateEdits } from "../../state/changes.ts";
import { messageOf } from "../../state/faults.ts";
import type { Destination, Store } from "../../state/store.ts";
import { refusalText } from "../../state/words.ts";
import { isSameExperiment } from "../../state/worker/flat-table.ts";
import { type Contest, contestOf, resetDetail, showContest } from "./state.ts";
import { compareInWorkers } from "./workers.ts";

const SUMMARY_GAP_MS = 150;

/** Runs the comparison that the state asks for, while the Compare view is on show. */
class Comparer {
  readonly #store: Store;
  #comparison: Comparison | undefined;
  #abort: AbortController | undefined;
  /** What `follow` last saw, which spares it the comparing of tables. */
  #asked: unknown[] = [];

  constructor(store: Store) {
    this.#store = store;
  }

  /** Train's settings as they are in force, for a comparison to start from. */
  get #fromTrain(): FullExperiment {
    return this.#store.runtime.engine.choose(this.#store.choices, {}).experiment;
  }

  /** Starts the comparison that the state asks for, unless the results on show are its. */
  follow(): void {
    const store = this.#store;
    const { view, experiment, compare, isVisible } = store.state;
    if (view !== "compare" || !compare || !isVisible) return;
    const asked = [compare, compare.base ?? experiment, store.closing];
    if (asked.every((part, at) => part === this.#asked[at])) return;
    this.#asked = asked;
    const { base: given, ...setup } = compare;
    const contest = contestOf(store.state);
    try {
      const base = given ? store.runtime.engine.complete(given) : this.#fromTrain;
      const isSame =
        contest &&
        JSON.stringify(contest.setup) === JSON.stringify(setup) &&
        isSameExperiment(contest.experiment, base);
      if (!isSame || !this.#comparison) void this.#run(base, setup, !given && hasLateEdits(experiment));
    } catch (error) {
      store.complain(`This comparison's base was refused: ${messageOf(error)}.`);
    }
  }

  /** The way back to the results. It names their base if Train has moved on, so that they stay what they were. */
  get destination(): Destination {
    const contest = contestOf(this.#store.state);
    if (!contest) return { view: "compare" };
    const base = isSameExperiment(contest.experiment, this.#fromTrain) ? undefined : contest.experiment;
    return { view: "compare", compare: { ...contest.setup, base } };
  }

  /** Runs the comparison again with part of it changed. It returns false if the change is refused. */
  change(part: ComparisonSetup): boolean {
    const store = this.#store;
    const { compare } = store.state;
    const { base, ...setup } = { ...compare, ...part };
    try {
      const { spec } = this.#plan(base ?? this.#fromTrain, setup);
      const current = compare && contestOf(store.state);
      // A comparison that a teacher set may vary what is fixed, but a student's own is no way round a lock.
      const lock =
        part.factors || part.variants ? this.#locksIn(spec).find((one) => one && !current?.locks?.includes(one)) : "";
      if (lock) {
        store.complain(`This exercise fixes ${lock}, so that cannot be compared.`);
        return false;
      }
      if (current && !current.fault) store.runtime.engine.createComparison(spec).dispose();
    } catch (error) {
      store.refuse(error);
      return false;
    }
    this.#discard();
    store.navigate({ compare: { ...setup, base } });
    return true;
  }

  /** The goal is part of the base. While that is Train's experiment, it is set there. */
  setGoal(goal: Goal): void {
    const store = this.#store;
    const { compare, fixed } = store.state;
    try {
      if (compare?.base)
        this.change({ base: store.runtime.engine.choose({ base: compare.base, fixed }, { goal }).experiment });
      else store.edit({ goal });
    } catch (error) {
      store.refuse(error);
    }
  }

  /** Shows one of the runs in Train, as it ended. It returns false if it may not. */
  open({ run, metrics }: RunRecord): boolean {
    const store = this.#store;
    const experiment = this.#comparison?.experiment(run);
    if (!experiment) return false;
    const locked = this.#lockOn(experiment);
    if (locked) {
      store.complain(`That run was not opened. This exercise fixes ${locked}.`);
      return false;
    }
    store.open(experiment, { epoch: metrics.epoch, view: "train" });
    return true;
  }

  /** What has finished stays. */
  cancel(): void {
    this.#abort?.abort();
  }

  readonly #discard = (): void => {
    this.cancel();
    this.#comparison?.dispose();
    this.#comparison = undefined;
  };

  /** With every run's metrics. */
  fullResult(): ComparisonResult | undefined {
    return this.#comparison?.summary();
  }

  /** The fixed control that keeps a run out of Train, or "". Where the teacher alone chooses what to compare, none does. */
  #lockOn(experiment: FullExperiment): string {
    return this.#store.state.hidden.has("comparePlan") ? "" : this.#store.lockedBy(experiment);
  }

  /** For each variant. */
  #locksIn(spec: ComparisonSpec): string[] {
    if (this.#store.state.fixed.length === 0) return [];
    const comparison = this.#store.runtime.engine.createComparison({ ...spec, seeds: 1 });
    try {
      return spec.variants.map((_, run) => this.#lockOn(comparison.experiment(run)));
    } finally {
      comparison.dispose();
    }
  }

  #plan(base: Experiment, { factors, ...given }: ComparisonSetup): Pick<Contest, "factors"> & { spec: ComparisonSpec } {
    const { engine } = this.#store.runtime;
    if (factors === undefined) return { spec: { ...withDistinctNames(given), base } as ComparisonSpec };
    const { variants, grid, factors: chosen } = engine.vary(base, factors);
    return { spec: { ...given, base, variants, grid }, factors: chosen };
  }

  async #run(experiment: FullExperiment, setup: ComparisonSetup, hadWeights: boolean): Promise<void> {
    const store = this.#store;
    this.#discard();
    const abort = new AbortController();
    this.#abort = abort;
    store.closing.addEventListener("abort", this.#discard);
    let contest: Contest = { experiment, setup, hadWeights, records: [], running: true };
    let comparison: Comparison | undefined;
    let nextSummary = 0;
    const show = (part: Partial<Contest>) => {
      if (this.#abort !== abort || this.#comparison !== comparison) return;
      const began = performance.now();
      contest = { ...contest, result: comparison?.summary(false), ...part };
      nextSummary = began + Math.max(SUMMARY_GAP_MS, 10 * (performance.now() - began));
      showContest(store, contest);
    };
    const onRecords = (records: RunRecord[]) => {
      if (abort.signal.aborted) return;
      for (const record of records) {
        comparison?.add(record);
        contest.records[record.run] = record;
      }
      if (performance.now() > nextSummary) show({});
    };
    try {
      const plan = this.#plan(experiment, setup);
      comparison = this.#comparison = store.runtime.engine.createComparison(plan.spec);
      resetDetail(store);
      show({ ...plan, locks: this.#locksIn(plan.spec) });
      await compareInWorkers(
        store,
        plan.spec,
        comparison.runs,
        { onPlanes: (planes) => show({ planes }), onGoal: (suggestedGoal) => show({ suggestedGoal }), onRecords },
        abort.signal,
      );
      show({ running: false });
    } catch (error) {
      show({
        running: false,
        fault: abort.signal.aborted ? undefined : refusalText(store.runtime.catalog, error),
      });
    }
  }
}

const comparers = new WeakMap<Store, Comparer>();

export function comparerOf(store: Store): Comparer {
  const comparer = comparers.get(store) ?? new Comparer(store);
  comparers.set(store, comparer);
  return comparer;
}
