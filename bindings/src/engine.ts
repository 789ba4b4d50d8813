import load from "built:loader";
import { Comparison } from "./comparison.ts";
import { type DigitSource, digitPiece, loadedDigits } from "./digits/source.ts";
import { holdTable, releasingTables } from "./held-tables.ts";
import type { NativeModule } from "./native.ts";
import { Trainer } from "./trainer.ts";
import { runTrials } from "./trials.ts";
import type { CoreCalls, DataChange } from "./types/core.ts";
import type {
  Catalog,
  Choices,
  ComparisonSpec,
  Curve,
  CurveRequest,
  Experiment,
  ExplainOptions,
  FactorChoice,
  Finding,
  FullExperiment,
  Goal,
  Inquiry,
  Plane,
  Revision,
  TableData,
  Variation,
} from "./types/index.ts";
import { type Ask, asker, isRefusal } from "./wire.ts";

/** One instance of the C++ core. */
export class Engine {
  readonly ask: Ask<CoreCalls>;

  /** @internal Another engine can start from it without compiling again. */
  readonly module: WebAssembly.Module;

  private constructor(native: NativeModule, module: WebAssembly.Module) {
    this.module = module;
    this.ask = asker<CoreCalls>(() => native);
  }

  static async start(wasm: BufferSource | WebAssembly.Module, digits: DigitSource = loadedDigits): Promise<Engine> {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm as BufferSource);
    const native = await new Promise<NativeModule>((resolve, reject) => {
      load({
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
        digitPiece: (piece) => digitPiece(digits, piece),
      }).then(resolve, reject);
    });
    return new Engine(native, module);
  }

  createTrainer(experiment: Experiment = {}): Trainer {
    return new Trainer(this.ask("createRun", experiment));
  }

  createComparison(spec: ComparisonSpec): Comparison {
    return new Comparison(this.ask("createComparison", spec));
  }

  /** Trains the remedies of a run's suspects, but none that needs a fixed control, and gives what that shows. */
  tryRemedies(inquiry: Inquiry, fixed: string[], options?: ExplainOptions): Promise<Finding[]> {
    return runTrials(this.ask("createTrials", { inquiry, fixed }), options);
  }

  vary(base: Experiment, factors: FactorChoice[]): Variation {
    return this.ask("vary", { base, factors });
  }

  suggestGoal(experiment: Experiment = {}): Goal {
    return this.ask("suggestGoal", experiment);
  }

  catalog(): Catalog {
    return this.ask("catalog");
  }

  /** Validates an experiment, and fills in its defaults. */
  complete(experiment: Experiment = {}): FullExperiment {
    return this.ask("complete", experiment);
  }

  /**
   * From now on the experiment's table, if it has one, crosses as a handle and comes back as the very same lists.
   * Nothing may change those lists afterwards. An invalid table is not held, and is refused by whatever reads it next.
   */
  holdTable(experiment: Experiment | undefined): void {
    const data = experiment?.data as TableData | undefined;
    if (!data?.inputs) return;
    try {
      holdTable(data, { hold: () => this.ask("holdTable", { data }), release: this.#releaseTable });
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }

  /** For a call of the API, which must leave no table held. */
  releasingTables<Result>(work: () => Promise<Result>): Promise<Result> {
    return releasingTables(work, this.#releaseTable);
  }

  readonly #releaseTable = (id: number) => this.ask("releaseTable", id);

  /** Starts again from the settings that `base` has at `epoch`, with a change. What no longer fits is reset. */
  revise(base: Experiment, change: Experiment, epoch?: number): FullExperiment {
    return this.choose({ base, epoch }, change).experiment;
  }

  /** Makes a change to all that has been chosen. The fixed controls keep their values. */
  choose(choices: Choices, change: Experiment): Revision {
    return this.ask("revise", { ...choices, change });
  }

  /** Completes a change that brings other data with the settings that suit it, where nobody has chosen them. */
  changeData(choices: Choices, change: Experiment): DataChange {
    return this.ask("changeData", { ...choices, change });
  }

  suggestExperiment(data: Experiment["data"], earlyStopping?: boolean): FullExperiment {
    return this.ask("suggestExperiment", { experiment: { data }, earlyStopping });
  }

  /** A whole experiment, with the values of the fixed controls put back. */
  hold(choices: Choices, wanted: Experiment): Revision {
    return this.ask("hold", { ...choices, change: wanted });
  }

  /** The exercise that starts with what is in force at `epoch`, or else after the last change. */
  handOut(experiment: Experiment, epoch?: number): FullExperiment {
    return this.ask("handOut", { experiment, epoch });
  }

  /** The controls that these names stand for. `path` is blamed for an unknown one. */
  controls(names: string[], path: string): string[] {
    return this.ask("controls", { names, path });
  }

  preview(experiment: Experiment): Plane {
    return this.ask("preview", experiment);
  }

  curve(request: CurveRequest): Curve {
    return this.ask("curve", request);
  }

  heapInUse(): number {
    return this.ask("heapInUse");
  }
}
