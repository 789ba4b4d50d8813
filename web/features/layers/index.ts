import { html, type TemplateResult } from "lit";
import { formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { LayerMoment } from "../../../bindings/src/types/index.ts";
import { chartBox } from "../../ui/chart-box.ts";
import type { Context } from "../../ui/context.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { depthColour } from "../../ui/drawing/palette.ts";
import { styled } from "../../ui/styled.ts";
import { addTool, type Tool, toolPanel } from "../../ui/tools.ts";
import styles from "./styles.css";

const MEASURES = [
  {
    key: "gradient",
    title: "Gradient",
    help: "The typical size of the loss's gradient by a weight: how fast the layer can learn.",
  },
  { key: "weights", title: "Weights", help: "The typical size of a weight." },
  {
    key: "active",
    title: "Active",
    help: "How often a unit is off the flat parts of its curve, so that gradients pass.",
  },
] as const;

function measure(
  { palette, state }: Context,
  moments: LayerMoment[],
  { key, title, help }: (typeof MEASURES)[number],
): TemplateResult {
  const now = moments.at(-1)?.layers ?? [];
  const format = key === "active" ? formatShare : formatNumber;
  const nameOf = (layer: number) => (layer === now.length - 1 ? "Output" : `Layer ${layer + 1}`);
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
    <div class="title"><h3 title=${help}>${title}</h3><span class="when">by epoch</span></div>
    ${chartBox({ summary: `${title} of each layer by epoch; the values now follow.`, lines })}
    <ul>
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
    return measures && toolPanel(context, tool, "layer-health", html`<div class="measures">${measures}</div>`);
  },
};

addTool(tool);
