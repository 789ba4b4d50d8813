// Trains the two sides of a pair in step, each in a worker of its own. Train's run is left alone.
import type { PairSetup } from "../../../bindings/src/setup.ts";
import type { FullExperiment } from "../../../bindings/src/types/index.ts";
import { epochsPerSecond, nextScreenRefresh, turboTarget } from "../../state/pace.ts";
import { Store } from "../../state/store.ts";
import { refusalText } from "../../state/words.ts";
import { isSameExperiment } from "../../state/worker/flat-table.ts";
import type { Questions } from "../../state/worker/session.ts";
import { firstOffer, lockOn, planPair, usualPair } from "./plan.ts";
import { type Plan, type Standing, standing } from "./state.ts";

/** The runs are told to go no further than they can in about this time, so that Pause is soon heard. */
const STRIDE_MS = 100;
/** How many of the worst mistakes stand in for the plot of a run of pictures. */
const MISTAKES = 16;

class Race {
  readonly #store: Store;
  readonly #runs: Store[];
  /** What `follow` last saw. */
  #asked: unknown[] = [];
  #now: Omit<Standing, "runs">;
  /** The strides so far. Each waits for the one before. */
  #strides: Promise<unknown> = Promise.resolve();
  #isStriding = false;
  #isLooping = false;

  constructor(store: Store) {
    this.#store = store;
    this.#now = { playing: !!store.state.autoplay };
    this.#runs = [0, 1].map(
      (side) =>
        new Store(store.runtime, {
          // An epoch of pictures is long, so they are shown on the way too.
          emit: () => (!this.#isStriding || this.#runs[side]?.state.shown?.plane.image) && this.#show(),
          questions: (_, { image }): Questions => (image ? { wall: [{ count: MISTAKES }] } : {}),
          tools: [],
        }),
    );
  }

  #show(part: Partial<Standing> = {}): void {
    this.#now = { ...this.#now, ...part };
    standing.set(this.#store, { ...this.#now, runs: this.#runs.map((store) => ({ store, state: store.state })) });
  }

  get #isOnShow(): boolean {
    return this.#store.state.view === "pair" && this.#store.state.isVisible && !!this.#now.plan;
  }

  get #base(): FullExperiment {
    return this.#store.runtime.engine.choose(this.#store.choices, {}).experiment;
  }

  /** Starts the pair that the state asks for, unless the runs on show are its. */
  follow(): void {
    const store = this.#store;
    const { view, isVisible, pair, experiment, fixed } = store.state;
    const asked = view === "pair" && isVisible ? [pair, experiment, fixed, store.closing] : [];
    if (asked.length === this.#asked.length && asked.every((part, at) => part === this.#asked[at])) return;
    this.#asked = asked;
    if (asked.length === 0) return;
    store.closing.addEventListener("abort", this.#close);
    try {
      this.#begin(pair ? planPair(store, this.#base, pair) : firstOffer(store, this.#base), pair);
    } catch (error) {
      const fault = refusalText(store.runtime.catalog, error);
      this.#show({ chosen: undefined, plan: undefined, fault, playing: false });
    }
  }

  readonly #close = (): void => {
    for (const run of this.#runs) run.close();
  };

  #begin(plan: Plan, chosen?: PairSetup): void {
    const before = this.#now.plan?.sides;
    const isSame = before?.every(({ experiment }, side) =>
      isSameExperiment(experiment, plan.sides[side]?.experiment ?? {}),
    );
    this.#show({ chosen, plan, fault: undefined });
    if (!isSame) this.#restart();
    for (const run of this.#runs) run.setVisible(true);
    void this.#loop();
  }

  #restart(): void {
    for (const [side, { experiment }] of this.#now.plan?.sides.entries() ?? []) {
      const run = this.#runs[side] as Store;
      // Nobody sees these runs' diagnoses, which take time.
      run.present({ hide: ["diagnosis"], notest: this.#store.state.notest, experiment: run.state.experiment });
      run.run.replace({ experiment, epoch: 0, aside: {} }, { shown: undefined });
    }
  }

  /** Chooses what differs, or only the setting. It is refused if that would be a way round a lock. */
  choose(factor: string, levels?: PairSetup["levels"]): void {
    const store = this.#store;
    try {
      const base = this.#base;
      const pair = levels ? { factor, levels } : usualPair(store, base, factor);
      const lock = lockOn(store, planPair(store, base, pair));
      if (lock) store.complain(`This exercise fixes ${lock}, so that cannot be compared.`);
      else store.navigate({ pair });
    } catch (error) {
      store.refuse(error);
    }
  }

  /** Shows one side in Train, at the epoch that it has reached. */
  open(side: number): void {
    const store = this.#store;
    const { experiment, epoch } = (this.#runs[side] as Store).run.bookmark;
    const lock = store.lockedBy(experiment);
    if (lock) {
      store.complain(`That run was not opened. This exercise fixes ${lock}.`);
      return;
    }
    const before = store.run.bookmark;
    store.open(experiment, { epoch, view: "train" });
    store.offerUndo("This run has taken the place of the one that was in Train.", before);
  }

  /** The runs that have not converged, diverged or stopped. */
  get #going(): Store[] {
    return this.#runs.filter(({ run }) => run.status === "training");
  }

  /** Resolves once all that was asked for is on show, leaving aside play that goes on. */
  ready(): Promise<unknown> {
    return this.#stride(0);
  }

  play(): void {
    if (this.#going.length === 0) this.#restart();
    for (const run of this.#runs) run.dismiss();
    this.#show({ playing: true });
    void this.#loop();
  }

  pause(): void {
    this.#show({ playing: false });
  }

  step(): Promise<unknown> {
    this.pause();
    return this.#stride(1);
  }

  reset(): Promise<unknown> {
    this.pause();
    this.#restart();
    return this.ready();
  }

  /** Brings both runs to the same epoch, this many further on. */
  #stride(epochs: number): Promise<unknown> {
    const ready = () => Promise.all(this.#runs.map(({ run }) => run.ready()));
    this.#strides = this.#strides.then(async () => {
      if (!this.#isOnShow) return;
      await ready();
      const until = Math.min(...this.#going.map(({ run }) => run.epoch)) + epochs;
      this.#isStriding = true;
      for (const { run } of this.#going) for (let epoch = run.epoch; epoch < until; epoch++) void run.step();
      await ready();
      this.#isStriding = false;
      const hasFailed = this.#runs.some(({ state }) => state.notice?.kind === "error");
      this.#show({ playing: this.#now.playing && this.#going.length > 0 && !hasFailed });
    });
    return this.#strides;
  }

  async #loop(): Promise<void> {
    if (this.#isLooping) return;
    this.#isLooping = true;
    let [earned, mostAtOnce, clock] = [0, 1, performance.now()];
    for (let refresh = nextScreenRefresh(); this.#now.playing && this.#isOnShow; ) {
      const now = await refresh;
      refresh = nextScreenRefresh();
      const { speed } = this.#store.state;
      const epoch = Math.max(...this.#runs.map(({ run }) => run.epoch));
      if (speed === "turbo") earned = turboTarget(epoch) - epoch;
      else earned += (epochsPerSecond(speed, epoch) * (now - clock)) / 1000;
      clock = now;
      const epochs = Math.min(Math.floor(earned), mostAtOnce);
      earned %= 1;
      if (epochs === 0 || !this.#now.playing) continue;
      const began = performance.now();
      await this.#stride(epochs);
      mostAtOnce = Math.max(1, Math.floor((epochs * STRIDE_MS) / (1 + performance.now() - began)));
    }
    this.#isLooping = false;
  }
}

const races = new WeakMap<Store, Race>();

export function raceOf(store: Store): Race {
  const race = races.get(store) ?? new Race(store);
  races.set(store, race);
  return race;
}
