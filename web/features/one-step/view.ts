import { html, nothing, type TemplateResult } from "lit";
import { widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { capitalized, formatNumber } from "../../../bindings/src/format.ts";
import type { WeightAddress } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf, type Shown } from "../../ui/context.ts";
import { select as menu, numberInput } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import { closeButton } from "../../ui/tools.ts";
import { rowName, sourceName, unitName } from "../../ui/unit-names.ts";
import { select } from "../inspect/state.ts";
import { equations, type Term } from "./equations.ts";
import { stageAt, stagesOf } from "./stages.ts";
import { followRow, goToStage, stepOf } from "./state.ts";
import { narrate } from "./words.ts";

export const LABEL = "Backpropagation";

function part(shown: Term | string): TemplateResult {
  if (typeof shown === "string") return html`<i>${shown}</i>`;
  const { symbol, name, value } = shown;
  return html`<span class="term"><var>${symbol}</var> <b>${value === undefined ? "?" : formatNumber(value)}</b> <span>${name}</span></span>`;
}

function weightMenu(context: Context, shown: Shown, { layer, unit, input, piece }: WeightAddress): TemplateResult {
  const column = layer + 1;
  const sources = Array.from({ length: widthOf(shown.experiment, shown.plane, layer) }, (_, at) => ({
    name: String(at),
    label: sourceName(shown, column, at),
  }));
  const about = {
    label: `${unitName(shown, column, unit)}: weight from`,
    help: shown.plane.image ? "Click a tile for another unit." : "Or click any line of the diagram.",
  };
  return menu(about, sources, String(input), (name) => select(context, { column, unit, piece, input: Number(name) }));
}

export function backpropagation(context: Context, shown: Shown): unknown {
  const { store, state } = context;
  const { explainStep: step, questions, settings } = shown.frame;
  if (!step?.weight) return nothing;
  const { row = 0 } = questions.explainStep?.[0] ?? {};
  const count = stagesOf(step.layers.length).length;
  const at = Math.min(stepOf(state).stage, count - 1);
  const stage = stageAt(step.layers.length, at);
  const [title, sentence] = narrate(context, shown, step, stage);
  const optimizer = entryOf(context.catalog.optimizers, settings.optimizer.kind);
  const noun = rowName(shown.plane);
  const chooseRow = (typed: number) =>
    followRow(store, Math.max(0, Math.min(shown.plane.train.count, Math.round(typed)) - 1));
  return html`<section class="panel backpropagation" data-panel="step" aria-label=${LABEL}>
    <div class="heading">
      <h2>${LABEL}</h2>
      <button title="The stage before." aria-disabled=${at === 0} @click=${() => goToStage(store, Math.max(0, at - 1))}>
        ${icon("left")}Back
      </button>
      <button class="primary" title="The next stage." @click=${() => goToStage(store, (at + 1) % count)}>
        ${at === count - 1 ? "Again" : "Next"}${icon("right")}
      </button>
      <div class="followed">
        <label class="field row-number" title="Which of the training ${noun}s to follow."><span>${capitalized(noun)}</span>
          ${numberInput(`Training ${noun}`, row + 1, chooseRow, "1")}
        </label>
        ${weightMenu(context, shown, step.weight.address)}
      </div>
      ${closeButton(context, "step", "backpropagation")}
    </div>
    <p class="narration" aria-live=${state.playing ? "off" : "polite"}><b>${at + 1}/${count} · ${title}.</b> ${sentence}
      <span class="about-dots">A dot's area is its δ; blue is positive.</span></p>
    <div class="equations">
      ${equations(step, step.weight, stage, optimizer, noun).map((parts) => html`<p>${parts.map(part)}</p>`)}
    </div>
  </section>`;
}
