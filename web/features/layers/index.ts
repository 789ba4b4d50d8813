import { html, type TemplateResult } from "lit";
import { formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { LayerMoment } from "../../../bindings/src/types/index.ts";
import { chartBox } from "../../ui/chart-box.ts";
import type { Context } from "../../ui/context.ts";
import { helpButton } from "../../ui/controls.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { depthColour } from "../../ui/drawing/palette.ts";
import { styled } from "../../ui/styled.ts";
import { addTool, type Tool, toolPanel } from "../../ui/tools.ts";
import styles from "./styles.css";

const MEASURES = [
  {
    key: "gradient",
    label: "Gradient",
    note: "RMS, by epoch",
    help: "The root mean square (RMS) of ∂L/∂w over a layer's weights: how fast the layer can learn.",
  },
  { key: "weights", label: "Weights", note: "RMS, by epoch", help: "The root mean square of a layer's weights." },
  {
    key: "active",
    label: "Active",
    note: "share, by epoch",
    help: "How often a unit is neither off nor saturated (on a flat part of its curve), so that gradients pass.",
  },
] as const;

function measure(
  { palette, state }: Context,
  moments: LayerMoment[],
  { key, label: title, note, help }: (typeof MEASURES)[number],
): TemplateResult {
  const now = moments.at(-1)?.layers ?? [];
  const format = key === "active" ? formatShare : formatNumber;
  const nameOf = (layer: number) =>
    layer === now.length - 1 ? html`Out<span>put</span>` : html`<span>Layer&nbsp;</span>${layer + 1}`;
  const colourOf = (layer: number) => depthColour(palette, layer, now.length);
  const lines = chart([moments, palette], {
    epochs: moments.map(({ epoch }) => epoch),
    series: now.map((_, layer) => ({
      values: moments.map(({ layers }) => layers[layer]?.[key] ?? null),
      colour: colourOf(layer),
    })),
    palette,
    scale: key === "active" ? "share" : "log",
    lastEpoch: Math.max(state.shown?.plane.image ? 2 : 20, moments.at(-1)?.epoch ?? 0),
  });
  return html`<div class=${key}>
    <div class="title" title=${help}><h3>${title}</h3><span class="when">${note}</span></div>
    ${chartBox({ summary: `${title} of each layer by epoch; the values now follow.`, lines })}
    <ul class=${now.length > 4 ? "brief" : ""}>
      ${now.map(
        (values, layer) => html`<li><i class="swatch line" ${styled({ color: colourOf(layer) })}></i>${nameOf(layer)}
          <b>${format(values[key])}</b></li>`,
      )}
    </ul>
  </div>`;
}

const tool: Tool = {
  name: "layers",
  label: "Layers",
  help: "The size of each layer's gradients and weights, and how many of its units are active, over time.",
  slot: "below",
  styles,
  questions: () => ({ layers: [] }),
  render(context, { frame: { layers } }) {
    const measures = layers && MEASURES.map((entry) => measure(context, layers, entry));
    const help = helpButton(context, "layer", [...MEASURES]);
    return measures && toolPanel(context, tool, "layer-health", html`<div class="measures">${measures}</div>`, help);
  },
};

addTool(tool);
