import { html, nothing, type TemplateResult } from "lit";
import { pointMarks } from "../../../bindings/src/figures/decision.ts";
import { formatCount, formatShare } from "../../../bindings/src/format.ts";
import type { DatasetEntry } from "../../../bindings/src/types/index.ts";
import { changeData } from "../../state/change-data.ts";
import type { Context } from "../../ui/context.ts";
import { checkbox, helpButton, slider } from "../../ui/controls.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { fittedName } from "../../ui/fitted-name.ts";
import { helpOf, labelOf, type Topic } from "../../ui/help.ts";
import { areLocked, folded, isShown, part } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { discardDraft, drawingOf } from "../draw/state.ts";
import { formulaButtons, formulaNote } from "../formula/data.ts";
import { digitsSliders, digitsTile } from "../pictures/data-controls.ts";
import { ownDataButtons, ownDataDialog, ownDataNote } from "../tables/buttons.ts";

function datasetTile(
  context: Context,
  { name, label, description, fixed, task, inputs }: DatasetEntry,
): TemplateResult {
  const { store, state, palette } = context;
  const thumbnail = paint([palette], (size) => {
    // Heights over a plane read best as a field of colour.
    const isField = task === "regression" && inputs === 2;
    const plane = store.runtime.engine.preview({ data: { kind: name, count: isField ? 420 : 170, testFraction: 0 } });
    return pointMarks(size, plane, plane.train.points, palette, {
      radius: fixed ? 3.6 : isField ? 2.2 : 1.15,
      outline: false,
    });
  });
  const choose = () => {
    // While a drawing is open, its own Undo takes this back.
    changeData(store, { data: { kind: name } }, { offersUndo: !drawingOf(store.state) });
    discardDraft(store);
  };
  return html`<button class="tile" aria-pressed=${state.experiment.data.kind === name} title=${description} @click=${choose}>
    <canvas aria-hidden="true" ${thumbnail}></canvas>${label}
  </button>`;
}

function tiles(context: Context): TemplateResult {
  return html`<div class="tiles" role="group" aria-label=${labelOf("dataset")} ${roving()}>
    ${context.catalog.datasets.map((entry) => datasetTile(context, entry))}${digitsTile(context)}
  </div>`;
}

function sliders(context: Context): TemplateResult {
  const { store, state, catalog } = context;
  const { data } = state.experiment;
  if ("testCount" in data) return digitsSliders(context, data);
  const generated = "inputs" in data ? undefined : data;
  const disabled = catalog.datasets.some(({ name, fixed }) => name === data.kind && fixed);
  // A test share that the user chooses takes the place of a table's own split.
  const unsplit = { ...data, split: undefined };
  const control = (key: "noise" | "count" | "testFraction", value: number, text: string) =>
    part(context, key, () =>
      slider(key, {
        value,
        text,
        disabled,
        typedScale: key === "count" ? 1 : 100,
        range: catalog.ranges[key],
        set: (chosen, dragging) => store.edit({ data: { ...unsplit, [key]: chosen } }, { dragging }),
      }),
    );
  return html`
    ${generated ? control("noise", generated.noise, formatShare(generated.noise)) : nothing}
    ${generated ? control("count", generated.count, formatCount(generated.count)) : nothing}
    ${control("testFraction", data.testFraction, formatShare(data.testFraction))}`;
}

function features({ store, state, catalog }: Context): unknown {
  const chosen = state.experiment.features;
  if (!chosen || state.shown?.plane.image) return nothing;
  const inputs = state.shown?.plane.inputs ?? [];
  const usual =
    inputs.length > 2
      ? inputs.slice(0, 64).map((label, column) => ({ name: `x${column + 1}`, label, description: label }))
      : catalog.features
          .filter((feature) => feature.inputs <= inputs.length)
          .map((feature) => ({ ...feature, label: inputs[["x1", "x2"].indexOf(feature.name)] ?? feature.label }));
  const isTyped = (name: string) => !/^x\d+$/.test(name) && !usual.some((entry) => entry.name === name);
  const typed = chosen.filter(isTyped).map((name) => ({ name, label: name, description: name }));
  const offered = [...usual, ...typed];
  const toggle = (name: string) => {
    const order = (feature: string) => offered.findIndex((entry) => entry.name === feature) >>> 0;
    const next = chosen.includes(name) ? chosen.filter((feature) => feature !== name) : [...chosen, name];
    store.edit({ features: next.sort((a, b) => order(a) - order(b)) });
  };
  return html`<div class="features" role="group" aria-label=${labelOf("features")}>
    <span class="caption" title=${helpOf("features")}>${labelOf("features")}</span>
    <div class="chips" ${roving()}>
      ${offered.map(
        ({ name, label, description }) =>
          html`<button class="chip" aria-pressed=${chosen.includes(name)} aria-label=${label}
            title=${state.experiment.data.kind === "table" && inputs.includes(label) ? label : description} @click=${() => toggle(name)}>${fittedName(label, inputs)}</button>`,
      )}
    </div>
  </div>`;
}

export function standardizeBox({ store, state }: Context): TemplateResult {
  const { data } = state.experiment;
  return checkbox("standardize", !!data.standardize, (standardize) => store.edit({ data: { ...data, standardize } }));
}

export function isDataLocked(context: Context): boolean {
  return areLocked(context, ["dataset", "ownData", "noise", "count", "testFraction", "features"]);
}

/** The settings in a few words each, but for those that are hidden. */
function summary(context: Context): unknown[] {
  const { state, catalog } = context;
  const { data } = state.experiment;
  const { train, test, features = [], image } = state.shown?.plane ?? {};
  const kind = [...catalog.datasets, catalog.digits].find(({ name }) => name === data.kind)?.label ?? `a ${data.kind}`;
  const words = {
    dataset: kind,
    noise: "noise" in data && `noise ${formatShare(data.noise)}`,
    count:
      train &&
      test &&
      `${formatCount(train.count)} to train on${data.hideTest ? "" : ` and ${formatCount(test.count)} to test`}`,
    features: !image && `inputs ${features.join(" ")}`,
  };
  return Object.entries(words).map(([name, text]) => isShown(context, name) && text);
}

export function dataPanel(context: Context): unknown {
  return isDataLocked(context) ? folded("Data", summary(context), controls(context)) : controls(context);
}

function controls(context: Context): TemplateResult {
  const ofDigits: Topic[] = ["trainingPictures", "testPictures"];
  const topics: Topic[] =
    "testCount" in context.state.experiment.data ? ofDigits : ["noise", "count", "testFraction", "features", "draw"];
  return html`<section class="panel data" aria-label="Data">
    <div class="heading">
      <h2>Data</h2>
      ${part(context, "ownData", () => ownDataButtons(context))}
      ${helpButton(context, "data", ["dataset", ...topics, "table"], formulaButtons)}
    </div>
    ${part(context, "dataset", () => tiles(context))}${ownDataNote(context)}${formulaNote(context)}
    ${sliders(context)}${part(context, "features", () => features(context))}${ownDataDialog(context)}
  </section>`;
}
