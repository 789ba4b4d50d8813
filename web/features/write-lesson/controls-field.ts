import type { TemplateResult } from "lit";
import type { ControlEntry } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import type { DraftScene } from "./draft.ts";
import { listField } from "./fields.ts";

/** A list of the playground's controls, offered panel by panel. */
export function controlsField(
  { catalog: { controls } }: Context,
  about: { label: string; help: string; offers(control: ControlEntry): boolean },
  { experiment }: DraftScene,
  chosen: string[] | undefined,
  set: (names: string[]) => void,
): TemplateResult {
  const panelOf = (control: ControlEntry): ControlEntry =>
    control.parent ? panelOf(entryOf(controls, control.parent)) : control;
  const isPanel = ({ name, parent }: ControlEntry) => !parent && controls.some((other) => other.parent === name);
  const labelOf = (control: ControlEntry) => (isPanel(control) ? `All of ${control.label}` : control.label);
  const hasLayer = ({ name }: ControlEntry) =>
    Number(/^units(\d+)$/.exec(name)?.[1] ?? 0) <= (experiment.layers?.length ?? 0);
  const options = controls
    .filter((control) => panelOf(control).name !== "header" && hasLayer(control) && about.offers(control))
    .map((control) => ({
      name: control.name,
      label: labelOf(control),
      group: isPanel(panelOf(control)) ? panelOf(control).label : "Comparison",
    }));
  return listField(about, options, chosen ?? [], set, (name) => labelOf(entryOf(controls, name)));
}
