import type { Comparison } from "../../bindings/src/comparison.ts";
import type { ComparisonSetup } from "../../bindings/src/setup.ts";
import type { ComparisonResult, ComparisonSpec, RunRecord, Variation } from "../../bindings/src/types/comparison.ts";
import type { Experiment, FullExperiment, Goal } from "../../bindings/src/types/experiment.ts";
import type { Plane } from "../../bindings/src/types/inspection.ts";
import { isSameExperiment } from "../worker/flat-table.ts";
import { hasLateEdits } from "./changes.ts";
import { runInPool } from "./pool.ts";
import type { Store } from "./store.ts";
import { refusalText } from "./words.ts";

export interface Contest {
  /** Its base. Train may have moved on since. */
  experiment: FullExperiment;
  setup: Omit<ComparisonSetup, "base">;
  /** Whether weights that were set by hand are left out of its runs. */
  hadWeights?: boolean;
  /** The rest is missing if the setup was refused. */
  fault?: string;
  spec?: ComparisonSpec;
  factors?: Variation["factors"];
  result?: ComparisonResult;
  planes?: Plane[];
  /** By run. It fills in place, and `result` changes whenever it has. */
  records: RunRecord[];
  running: boolean;
}

const SUMMARY_GAP_MS = 150;

/** Runs the comparison that the state asks for, while the Compare view is on show. */
export class Comparer {
  readonly #store: Store;
  #comparison: Comparison | undefined;
  #abort: AbortController | undefined;
  /** Whether the results on show stand for as long as their base and setup do. */
  #stands = false;
  /** What `sync` last saw, which spares it the comparing of tables. */
  #asked: unknown[] = [];

  constructor(store: Store) {
    this.#store = store;
  }

  /** Train's settings as they are in force, for a comparison to start from. */
  get #fromTrain(): FullExperiment {
    return this.#store.runtime.engine.choose(this.#store.choices, {}).experiment;
  }

  sync(): void {
    const { view, experiment, compare, contest } = this.#store.state;
    if (view !== "compare" || !compare) return;
    const asked = [compare, compare.base ?? experiment];
    if (this.#stands && asked.every((part, at) => part === this.#asked[at])) return;
    this.#asked = asked;
    const { base: _, ...setup } = compare;
    const isSame = (base: FullExperiment) =>
      contest && JSON.stringify(contest.setup) === JSON.stringify(setup) && isSameExperiment(contest.experiment, base);
    try {
      const base = compare.base ? this.#store.runtime.engine.complete(compare.base) : this.#fromTrain;
      if (!this.#stands || !isSame(base)) void this.#run(base, setup, !compare.base && hasLateEdits(experiment));
    } catch (error) {
      this.#store.complain(`This comparison's base was refused: ${(error as Error).message}.`);
    }
    this.#stands = true;
  }

  /** The next `sync` starts afresh. */
  forget(): void {
    this.#stands = false;
  }

  /** The comparison that has results. It names its base if Train has moved on, so that they stay what they were. */
  get onShow(): ComparisonSetup | undefined {
    const { contest } = this.#store.state;
    if (!contest) return undefined;
    return isSameExperiment(contest.experiment, this.#fromTrain)
      ? contest.setup
      : { ...contest.setup, base: contest.experiment };
  }

  /** Runs the comparison again with part of it changed, unless the core refuses a change to one that was good. */
  change(part: ComparisonSetup): void {
    const store = this.#store;
    const { compare, contest } = store.state;
    const { base, ...setup } = { ...compare, ...part };
    try {
      const { spec } = this.#plan(base ?? this.#fromTrain, setup);
      if (compare && !contest?.fault) store.runtime.engine.createComparison(spec).dispose();
    } catch (error) {
      store.refuse(error as Error);
      return;
    }
    store.navigate({ compare: { ...setup, base } });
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
      store.refuse(error as Error);
    }
  }

  /** Shows one of the runs in Train, as it ended. */
  open({ run, metrics }: RunRecord): void {
    const store = this.#store;
    const experiment = this.#comparison?.experiment(run);
    if (!experiment) return;
    // A run of a comparison that the teacher set may be looked at, but a student's own is no way round a lock.
    const [locked] = store.state.hidden.has("comparePlan") ? [] : store.lockedBy(experiment);
    if (locked) {
      store.complain(`That run was not opened. ${locked} is locked here.`);
      return;
    }
    store.set({ view: "train", playing: false });
    store.adopt(experiment, metrics.epoch);
  }

  /** What has finished stays. */
  cancel(): void {
    this.#abort?.abort();
  }

  close(): void {
    this.cancel();
    this.forget();
    this.#comparison?.dispose();
    this.#comparison = undefined;
  }

  /** With every run's metrics. */
  fullResult(): ComparisonResult | undefined {
    return this.#comparison?.summary();
  }

  #plan(base: Experiment, { factors, ...given }: ComparisonSetup): Pick<Contest, "factors"> & { spec: ComparisonSpec } {
    const { engine } = this.#store.runtime;
    if (factors === undefined) return { spec: { ...given, base } as ComparisonSpec };
    const { variants, grid, factors: chosen } = engine.vary(base, factors);
    return { spec: { ...given, base, variants, grid }, factors: chosen };
  }

  async #run(experiment: FullExperiment, setup: ComparisonSetup, hadWeights: boolean): Promise<void> {
    const store = this.#store;
    this.cancel();
    this.#comparison?.dispose();
    this.#comparison = undefined;
    const abort = new AbortController();
    this.#abort = abort;
    let contest: Contest = { experiment, setup, hadWeights, records: [], running: true };
    let comparison: Comparison | undefined;
    let nextSummary = 0;
    const show = (part: Partial<Contest>) => {
      if (this.#abort !== abort || this.#comparison !== comparison) return;
      const began = performance.now();
      contest = { ...contest, result: comparison?.summary(false), ...part };
      nextSummary = began + Math.max(SUMMARY_GAP_MS, 10 * (performance.now() - began));
      store.set({ contest });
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
      store.set({ focusedVariant: 0, wholeWall: false });
      show(plan);
      await runInPool(
        store.runtime.wasm,
        plan.spec,
        comparison.runs,
        { onPlanes: (planes) => show({ planes }), onRecords },
        abort.signal,
      );
      show({ running: false });
    } catch (error) {
      show({
        running: false,
        fault: abort.signal.aborted ? undefined : refusalText(store.runtime.catalog, error as Error),
      });
    }
  }
}
