import { html, nothing, type TemplateResult } from "lit";
import type { Goal, Measure, Plane } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { numberField, select } from "../../ui/controls.ts";

export function goalControls(
  { catalog }: Context,
  goal: Goal | undefined,
  plane: Plane | undefined,
  setGoal: (goal: Goal) => void,
): TemplateResult {
  const [name, level] = (Object.entries(goal ?? {})[0] ?? []) as [Measure?, number?];
  const choices = catalog.goals.map((entry) => ({
    ...entry,
    disabled: (entry.isAccuracy && plane?.classes.length === 0) || (entry.onTest && plane?.test.count === 0),
  }));
  const choose = (chosen: string) => setGoal(chosen ? { [chosen]: entryOf(catalog.goals, chosen).suggested } : {});
  const levelField = (measure: Measure, value: number) => {
    const { isAccuracy } = entryOf(catalog.goals, measure);
    const scale = isAccuracy ? 100 : 1;
    const about = { label: isAccuracy ? "At least, %" : "At most", help: "The level that counts as converged." };
    const set = (typed: number) => setGoal({ ...goal, [measure]: Number((typed / scale).toPrecision(12)) });
    return numberField(about, Number((value * scale).toPrecision(12)), set);
  };
  return html`${select("goal", [{ name: "", label: "None" }, ...choices], name ?? "", choose)}
    ${name && level !== undefined ? levelField(name, level) : nothing}`;
}
