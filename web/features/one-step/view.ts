import { html, nothing, type TemplateResult } from "lit";
import { widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { formatNumber } from "../../../bindings/src/format.ts";
import type {
  FactorName,
  Layer,
  Step,
  StepLayer,
  WeightAddress,
  WeightStep,
} from "../../../bindings/src/types/index.ts";
import { type Context, entryOf, type Shown } from "../../ui/context.ts";
import { select as menu, numberInput } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import { closeButton } from "../../ui/tools.ts";
import { sourceName, unitName } from "../../ui/unit-names.ts";
import { select } from "../inspect/state.ts";
import { type Stage, stageAt, stagesOf } from "./stages.ts";
import { followRow, goToStage, stepOf } from "./state.ts";

export const LABEL = "One step";

const list = (values: number[]) => values.slice(0, 4).map(formatNumber).join(", ") + (values.length > 4 ? ", …" : "");

/** How a hidden unit's δ comes from its error. Only an output is fused with the loss. */
const DELTA_FROM: Record<StepLayer["rule"], string> = {
  chain: "Its δ is that error times its derivative.",
  fused: "",
  joint: "Its δ follows from that error and from the sums that compete with its own.",
  distance: "Its δ is that error times −2 times its derivative.",
};

function forwardWords({ rule, mask }: StepLayer, { norm, residual }: Layer = {}): string {
  const dropped = mask?.filter((factor) => factor === 0).length;
  const normalized = {
    none: "",
    batch: ", is normalized over the batch",
    layer: ", is normalized with the layer's other units",
  };
  return [
    rule === "distance"
      ? "Each unit measures the squared distance from what comes in to its weights, and applies its activation."
      : `Each unit weighs what comes in, adds any bias${normalized[norm ?? "none"]} and applies its activation.`,
    mask && `Dropout switches off ${dropped} of the ${mask.length} for this point, and scales the others up.`,
    residual && "The skip adds what came in.",
  ]
    .filter(Boolean)
    .join(" ");
}

function backwardWords({ layers }: Step, column: number, specs: Layer[]): string {
  const [own, next] = [layers[column - 1], layers[column]];
  if (!own || !next) return "The highlighted number is δ: how fast the loss grows with the unit's weighted sum.";
  const by = next.rule === "distance" ? "that unit's weight minus this unit's output" : "the weight that leads to it";
  const skip = specs[column]?.residual ? ", with the error that comes back along the skip" : "";
  const delta = specs[column - 1]?.norm
    ? "Its δ follows from that error, back through its activation and the norm."
    : DELTA_FROM[own.rule];
  const dropped = own.mask ? " Dropout passes no error to a unit that it switched off." : "";
  return `To find a unit's error, multiply each δ in the next layer by ${by}, and add them up${skip}. ${delta}${dropped}`;
}

function narrate({ plane, frame, experiment }: Shown, step: Step, { phase, column }: Stage): [string, string] {
  const layer = column === step.layers.length ? "the output" : `layer ${column}`;
  const answer = list(step.layers.at(-1)?.values ?? []);
  const target = plane.classes[step.target] ?? formatNumber(step.target);
  const { optimizer, l1, l2 } = frame.settings;
  const moves =
    optimizer.kind === "sgd"
      ? "Every weight moves against its gradient"
      : "Every weight moves by its gradient and by what the optimizer remembers of earlier ones";
  const pulls = l1 > 0 || l2 > 0 || step.weight?.decay !== undefined ? ", the penalty pulls it towards zero" : "";
  const own = step.layers[column - 1];
  const computes = own ? forwardWords(own, experiment.layers[column - 1]) : "";
  // With many classes, the one that matters may not be among the first few.
  const verdict =
    step.wanted.length > 4
      ? `The network gives ${formatNumber(step.layers.at(-1)?.values[step.target])} for “${target}” and should give 1`
      : `The network says ${answer} and should say ${list(step.wanted)}`;
  const isBatch = step.rows > 1;
  const company = isBatch ? ` Batch norm takes it in a batch of ${step.rows}.` : "";
  const words: Record<Stage["phase"], [string, string]> = {
    input: plane.image
      ? [
          "The picture",
          `Each of its pixels is an input, and its target is ${target}.${company} Click the wall for another.`,
        ]
      : [
          "The point",
          `It lies at (${list(step.inputs)}), and its target is ${target}.${company} Click the plot for another.`,
        ],
    forward: [`Forward to ${layer}`, computes],
    loss: ["The loss", `${verdict}${isBatch ? ". The batch has a mean" : ", a"} loss of ${formatNumber(step.loss)}.`],
    backward: [`Backward to ${layer}`, backwardWords(step, column, experiment.layers)],
    update: [
      "The update",
      `${moves}${pulls}, and ${isBatch ? "the batch" : "this point"}'s loss goes from ${formatNumber(step.loss)} to ${formatNumber(step.lossAfter)}. This was a copy: your run is unchanged.`,
    ],
  };
  return words[phase];
}

type Optimizer = { name: string; label: string };

/** A number with its name, or the sign between two. A number that the step has not come to yet is undefined. */
type Part = [name: string, value: number | undefined] | string;

/** Each factor's name, and the pass after which it is known: forward to the layer before or to its own, or backward. */
const FACTORS: Record<FactorName, [label: string, known: "fed" | "forward" | "backward"]> = {
  error: ["error", "backward"],
  delta: ["δ", "backward"],
  residual: ["output − target", "backward"],
  share: ["its share of the mean", "fed"],
  classWeight: ["class weight", "fed"],
  mask: ["dropout", "forward"],
  slope: ["derivative", "forward"],
  distanceSlope: ["−2 × derivative", "forward"],
  input: ["input", "fed"],
  offset: ["input − weight", "fed"],
};

/** The equations that lead from a weight's factors to its new value. Every number in them is the core's. */
function equations(weight: WeightStep, layer: number, { phase, column }: Stage, optimizer: Optimizer): Part[][] {
  const { before, factors, otherRows, clipFactor, l2, decay, l1Pull } = weight;
  const isForward = phase === "input" || phase === "forward";
  const reached = {
    fed: !isForward || column >= layer,
    forward: !isForward || column > layer,
    backward: phase === "update" || (phase === "backward" && column <= layer + 1),
    update: phase === "update",
  };
  const term = (name: string, value: number, known: keyof typeof reached): Part => [
    name,
    reached[known] ? value : undefined,
  ];
  const product = factors.flatMap(({ name, value }) => ["×", term(FACTORS[name][0], value, FACTORS[name][1])]).slice(1);
  const gradient = term("gradient", weight.gradient, "backward");
  const others = otherRows === undefined ? [] : ["+", term("other points", otherRows, "backward")];
  const clipping = clipFactor === undefined ? [] : ["×", term("clipping", clipFactor, "backward")];
  const shrink = decay === undefined ? [] : ["−", term("decay", decay, "fed")];
  const given = l2 ? "with L2" : clipping.length > 0 ? "clipped" : "gradient";
  const direction =
    optimizer.name === "sgd"
      ? term(given, weight.direction, "backward")
      : term(`${optimizer.label}'s step`, weight.direction, "update");
  const pull = l1Pull === undefined ? [] : ["−", term("L1's pull", l1Pull, "update")];
  const penalty: Part[] = l2 ? ["+", ["L2", l2.strength], "×", ["weight", before]] : [];
  const adjusted = term(given, l2?.gradient ?? weight.gradient * (clipFactor ?? 1), "backward");
  const adjustment = given === "gradient" ? [] : [gradient, ...clipping, ...penalty, "=", adjusted];
  const update: Part[] = [
    ["weight", before],
    ...shrink,
    "−",
    ["learning rate", weight.learningRate],
    "×",
    direction,
    ...pull,
    "=",
    term("new weight", weight.after, "update"),
  ];
  return [[...product, ...others, "=", gradient], adjustment, update].filter((parts) => parts.length > 0);
}

function part(shown: Part): TemplateResult {
  if (typeof shown === "string") return html`<i>${shown}</i>`;
  const [name, value] = shown;
  return html`<span class="term"><b>${value === undefined ? "?" : formatNumber(value)}</b><span>${name}</span></span>`;
}

function formula(context: Context, shown: Shown, step: Step, address: WeightAddress, stage: Stage): TemplateResult {
  const { layer, unit, input, piece } = address;
  const column = layer + 1;
  const sources = Array.from({ length: widthOf(shown.experiment, shown.plane, layer) }, (_, at) => ({
    name: String(at),
    label: sourceName(shown, column, at),
  }));
  const about = {
    label: `${unitName(shown, column, unit)}: weight from`,
    help: shown.plane.image ? "Click a tile for another unit." : "Or click any line of the diagram.",
  };
  const optimizer = entryOf(context.catalog.optimizers, shown.frame.settings.optimizer.kind);
  return html`<div class="formula">
    ${menu(about, sources, String(input), (name) => select(context, { column, unit, piece, input: Number(name) }))}
    ${step.weight && equations(step.weight, layer, stage, optimizer).map((parts) => html`<p>${parts.map(part)}</p>`)}
  </div>`;
}

export function oneStep(context: Context, shown: Shown): unknown {
  const { store, state } = context;
  const { explainStep: step, questions } = shown.frame;
  const { row = 0, weight } = questions.explainStep?.[0] ?? {};
  if (!step || !weight) return nothing;
  const count = stagesOf(step.layers.length).length;
  const at = Math.min(stepOf(state).stage, count - 1);
  const stage = stageAt(step.layers.length, at);
  const [title, sentence] = narrate(shown, step, stage);
  const choosePoint = (typed: number) =>
    followRow(store, Math.max(0, Math.min(shown.plane.train.count, Math.round(typed)) - 1));
  return html`<section class="panel slow-step" data-panel="step" aria-label=${LABEL}>
    <div class="heading">
      <button title="The stage before." aria-disabled=${at === 0} @click=${() => goToStage(store, Math.max(0, at - 1))}>
        ${icon("left")}Back
      </button>
      <button class="primary" title="The next stage." @click=${() => goToStage(store, (at + 1) % count)}>
        ${at === count - 1 ? "Again" : "Next"}${icon("right")}
      </button>
      <p aria-live=${state.playing ? "off" : "polite"}><b>${at + 1}/${count} · ${title}.</b> ${sentence}</p>
      ${closeButton(context, "step", "the slow step")}
    </div>
    <div class="working">
      <label class="field point" title="Which of the training points to follow."><span>${shown.plane.image ? "Picture" : "Point"}</span>
        ${numberInput("Training point", row + 1, choosePoint, "1")}
      </label>
      ${formula(context, shown, step, weight, stage)}
    </div>
  </section>`;
}
