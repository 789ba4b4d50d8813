import { html, nothing, svg, type TemplateResult } from "lit";
import { unitHeatmap } from "../../../bindings/src/figures/heatmap.ts";
import { formatNumber, formatTick } from "../../../bindings/src/format.ts";
import type { Curve } from "../../../bindings/src/types/index.ts";
import { withAxes } from "../../ui/axes.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { iconButton, slider } from "../../ui/controls.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { curveOf, galleryOf, readAt, titleOf, updateGallery } from "./specimen.ts";
import { frame, pathOf, type Quantity, REACH, STEP, slopeRange, trace, valueRange } from "./traces.ts";

interface Series {
  title: string;
  curve: Curve;
  /** The class that gives it a colour and a dash of its own. */
  look: string;
  unpin?(): void;
}

const INPUT = { name: "input", low: -REACH, high: REACH };
const PROBE_STEP = 4 * STEP;
const NAMES: Record<Quantity, string> = { value: "Output", slope: "Derivative" };

/** The chosen activation, and then the pinned ones. */
function seriesOf(context: Context): Series[] {
  const { chosen, pinned } = galleryOf(context);
  const all = [chosen, ...pinned].map((specimen, at) => ({
    title: titleOf(context, specimen),
    curve: curveOf(context, specimen),
    look: `series-${at}`,
    unpin: at === 0 ? undefined : () => updateGallery(context, { pinned: pinned.filter((kept) => kept !== specimen) }),
  }));
  return all.filter(({ title }, at) => at === 0 || title !== all[0]?.title);
}

function describe({ title, curve }: Series, quantity: Quantity): string {
  const readings = [-REACH, 0, REACH].map((x) => `${formatNumber(readAt(curve[quantity], x))} at ${formatTick(x)}`);
  const jumps = curve.jumps[quantity].map(
    ({ x, before, after }) => `; it jumps from ${formatNumber(before)} to ${formatNumber(after)} at ${formatTick(x)}`,
  );
  return `${NAMES[quantity]} of ${title}: ${readings.join(", ")}${jumps.join("")}.`;
}

function plot(context: Context, series: Series[], quantity: Quantity): TemplateResult {
  const curves = series.map(({ curve }) => curve);
  const range = quantity === "value" ? valueRange(curves) : slopeRange(curves);
  const { x, others } = curves[0] as Curve;
  const follow = ({ currentTarget, clientX }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const stop = Math.round((REACH * ((2 * (clientX - left)) / width - 1)) / PROBE_STEP);
    updateGallery(context, { probe: Math.max(-REACH, Math.min(REACH, Number((stop * PROBE_STEP).toFixed(1)))) });
  };
  const lines = [
    svg`<path class="marker" d="M${galleryOf(context).probe} ${-range.high}V${-range.low}" />`,
    quantity === "value" ? others.map((other) => svg`<path class="other" d=${pathOf(x, other)} />`) : nothing,
    series.toReversed().map(({ curve, look }) => svg`<g class=${look}>${trace(curve, quantity)}</g>`),
  ];
  return withAxes(
    [INPUT, { name: NAMES[quantity].toLowerCase(), ...range }],
    series.map((one) => describe(one, quantity)).join(" "),
    html`<div class="probed ${quantity}" @pointermove=${follow} @pointerdown=${follow}>${frame(range, lines)}</div>`,
  );
}

function fieldPlot({ palette }: Context, { title, curve: { field } }: Series): unknown {
  if (!field) return nothing;
  return withAxes(
    [
      { ...INPUT, name: "input 1" },
      { ...INPUT, name: "input 2" },
    ],
    `${title} over two inputs: strongest at the centre, and fading alike in every direction.`,
    html`<canvas ${pixels([field, palette], () => unitHeatmap(field, Math.sqrt(field.length), palette))}></canvas>`,
  );
}

/** The legend, with each curve's numbers at the probe. */
function readings(context: Context, series: Series[]): TemplateResult {
  const { probe } = galleryOf(context);
  const cell = (curve: Curve, quantity: Quantity) => {
    const jump = curve.jumps[quantity].find(({ x }) => x === probe);
    const number = formatNumber(readAt(curve[quantity], probe));
    return html`<td>${jump && quantity === "slope" ? `none; ${number} is used` : number}</td>`;
  };
  return html`<div class="readings">
    ${slider(
      { label: "Read at input", help: "Where the curves are read. You can also point at a plot." },
      {
        value: probe,
        text: formatTick(probe),
        range: { min: -REACH, max: REACH, step: PROBE_STEP },
        set: (value) => updateGallery(context, { probe: value }),
      },
    )}
    <table>
      <tr><th scope="col">Curve</th><th scope="col">${NAMES.value}</th><th scope="col">${NAMES.slope}</th></tr>
      ${series.map(
        ({ title, curve, look, unpin }) => html`<tr>
          <th scope="row"><span>
            <svg class="line-key ${look}" aria-hidden="true"><path class="line" d="M0 4H26" /></svg>${title}
            ${unpin ? iconButton("close", `Unpin ${title}`, unpin) : nothing}
          </span></th>
          ${cell(curve, "value")}${cell(curve, "slope")}
        </tr>`,
      )}
    </table>
  </div>`;
}

export function plots(context: Context): TemplateResult {
  const series = seriesOf(context);
  const { picture } = entryOf(context.catalog.activations, galleryOf(context).chosen.name);
  const hasJump = series.some(({ curve }) => curve.jumps.value.length + curve.jumps.slope.length > 0);
  const { value, slope } = (series[0] as Series).curve;
  const hasGap = ![...value, ...slope].every(Number.isFinite);
  return html`<div class="pictures">
      ${fieldPlot(context, series[0] as Series)}${plot(context, series, "value")}${plot(context, series, "slope")}
    </div>
    <p class="caption">${picture} ${hasJump ? "At a jump, the filled dot is the value that training uses." : ""}
      ${hasGap ? "In places its value or derivative is not finite, and a run that gets there ends." : ""}</p>
    ${readings(context, series)}`;
}
