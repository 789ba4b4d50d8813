// From a pair's setup to its two experiments. The core varies them, as it does for Compare.
import type { PairSetup } from "../../../bindings/src/setup.ts";
import type { FullExperiment } from "../../../bindings/src/types/index.ts";
import { refusal } from "../../../bindings/src/wire.ts";
import type { Store } from "../../state/store.ts";
import type { Plan } from "./state.ts";

/** It throws if the setup or one of its experiments is refused. */
export function planPair({ runtime: { engine } }: Store, base: FullExperiment, setup: PairSetup): Plan {
  if (!Array.isArray(setup?.levels) || setup.levels.length !== 2) {
    throw refusal("", "expected a factor and a list of two levels");
  }
  const { factor: name, levels } = setup;
  const varied = (level: string | number) => {
    const { variants, factors } = engine.vary(base, [{ name, levels: [level] }]);
    const comparison = engine.createComparison({ base, variants, seeds: 1 });
    try {
      return { level: factors[0]?.levels[0], experiment: comparison.experiment(0) };
    } finally {
      comparison.dispose();
    }
  };
  const [{ label, offered, values }] = engine.vary(base, [{ name }]).factors as [
    ReturnType<typeof engine.vary>["factors"][number],
  ];
  const sides = levels.map((level) => (level === null ? { experiment: base } : varied(level)));
  return { base, setup, label, offered, isNumber: !!values, sides };
}

/** The label of a fixed control that one of the sides would change, or "". */
export const lockOn = (store: Store, { sides }: Plan): string =>
  sides.map(({ experiment }) => store.lockedBy(experiment)).find(Boolean) ?? "";

/** Sigmoid against ReLU, and for any other setting the two ends of its usual values. */
export function usualPair({ runtime: { engine } }: Store, base: FullExperiment, factor: string): PairSetup {
  if (factor === "activation") return { factor, levels: ["Sigmoid", "ReLU"] };
  const levels = engine.vary(base, [{ name: factor }]).factors[0]?.levels ?? [];
  return { factor, levels: [levels[0] ?? null, levels.at(-1) ?? null] };
}

/** The first setting that may be changed and that the network has. */
export function firstOffer(store: Store, base: FullExperiment): Plan {
  const { catalog } = store.runtime;
  const names = [base.layers.length > 0 ? "activation" : "learningRate", ...catalog.factors.map(({ name }) => name)];
  for (const name of names) {
    const { control = "" } = catalog.factors.find((factor) => factor.name === name) ?? {};
    if (store.state.fixed.includes(control)) continue;
    try {
      const plan = planPair(store, base, usualPair(store, base, name));
      if (!lockOn(store, plan)) return plan;
    } catch {
      // This setting does not apply to the experiment, and the next may.
    }
  }
  throw refusal("", "this exercise fixes every setting that could differ between the two");
}
