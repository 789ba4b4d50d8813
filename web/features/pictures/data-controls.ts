import { html, svg, type TemplateResult } from "lit";
import { digitFile } from "../../../bindings/src/digits/pieces.ts";
import { formatCount } from "../../../bindings/src/format.ts";
import type { FullDigitsData } from "../../../bindings/src/types/index.ts";
import { changeData } from "../../state/change-data.ts";
import { wasLeftOut } from "../../state/side-files.ts";
import type { Context } from "../../ui/context.ts";
import { slider } from "../../ui/controls.ts";
import { part } from "../../ui/part.ts";
import { discardDraft } from "../draw/state.ts";

/** The ten digits as strokes, so that the tile needs none of the data. */
const THUMBNAIL = svg`<path d="M11 5C5 5 4 17 8 17s7-11 2-12M23 5l-3 12M30 8c2-4 8-4 7 0-1 4-5 6-7 9 3-2 6 0 9-1M45 6c4-2 8-1 6 2l-3 2c6 0 6 8-4 6M61 5l-3 7h9M65 6l-1 11M81 5h-6l-1 5c7-1 7 9-2 6M93 5c-6 3-8 12-3 12s4-8-3-4M100 6l8-1-5 12M121 6c-3-3-8 1-4 4s3 7-1 7-2-5 5-10M135 6c-6-3-9 6-3 5l3-4-2 10" />`;

export function digitsTile({ store, state, catalog }: Context): TemplateResult | undefined {
  if (wasLeftOut(digitFile(0))) return;
  const { name, label, description } = catalog.digits;
  const choose = () => {
    changeData(store, { data: { kind: name } });
    discardDraft(store);
  };
  return html`<button class="tile wide" aria-pressed=${state.experiment.data.kind === name} title=${description} @click=${choose}>
    ${label}<svg viewBox="0 0 140 22" aria-hidden="true">${THUMBNAIL}</svg>
  </button>`;
}

const STOPS = [0, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 40_000, 50_000, 60_000];

export function digitsSliders(context: Context, data: FullDigitsData): TemplateResult {
  const { store, catalog } = context;
  const control = (key: "count" | "testCount", least: number, most: number) => {
    const stops = STOPS.filter((stop) => stop >= least && stop <= most);
    return slider(key === "count" ? "trainingPictures" : "testPictures", {
      value: data[key],
      stops,
      range: { min: least, max: most, step: 1 },
      text: formatCount(data[key]),
      typedScale: 1,
      set: (chosen, dragging) => store.edit({ data: { ...data, [key]: chosen } }, { dragging }),
    });
  };
  return html`${part(context, "count", () => control("count", 1, catalog.digits.training))}
    ${part(context, "testFraction", () => control("testCount", 0, catalog.digits.test))}
    <p class="note credit">MNIST, by LeCun, Cortes and Burges.</p>`;
}
