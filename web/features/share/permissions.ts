import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { ControlEntry } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { changeSetup } from "./draft.ts";

type List = "hide" | "lock";

const PRESETS: [label: string, help: string, lists: Required<Pick<Setup, List>>][] = [
  ["Everything", "Students see and may change everything.", { hide: [], lock: [] }],
  [
    "Watch only",
    "Students see every setting and can train, but can change nothing.",
    { hide: ["header"], lock: ["data", "network", "training", "seed"] },
  ],
  [
    "Plot and Play",
    "Only the decision plot, with Play and Reset.",
    {
      hide: ["data", "network", "training", "step", "seed", "speed", "showTest", "curves", "status", "header"],
      lock: [],
    },
  ],
];

/** A list once `targets` are put in it or taken out, in as few names as will do. */
function toggled({ store, catalog }: Context, given: string[], targets: string[], put: boolean): string[] {
  const expand = (names: string[]) => store.runtime.engine.controls(names, "");
  const parentOf = (name: string) => entryOf(catalog.controls, name).parent ?? "";
  const gone = put ? [] : [...expand(targets), ...targets.map(parentOf)];
  const names = expand([...expand(given), ...targets].filter((name) => !gone.includes(name)));
  return names.filter((name) => !names.includes(parentOf(name)));
}

/** What students see and may change: a row for each panel, which opens into its controls. */
export function permissions(context: Context, setup: Setup): unknown {
  const { store, catalog } = context;
  const expand = (list: List, from = setup) => store.runtime.engine.controls(from[list] ?? [], list);
  const listed = { hide: expand("hide"), lock: expand("lock") };

  const tick = (list: List, label: string, controls: ControlEntry[]) => {
    const names = controls.map(({ name }) => name);
    const shown = names.filter((name) => !listed.hide.includes(name));
    const allowed = shown.filter((name) => !listed[list].includes(name));
    const all = allowed.length > 0 && allowed.length === (list === "hide" ? names : shown).length;
    const words = `${list === "hide" ? "Show" : "May change"}: ${label}`;
    if (names.length === 0) return html`<span></span>`;
    return html`<label title=${words}><input type="checkbox" aria-label=${words} .checked=${live(all)}
      .indeterminate=${live(allowed.length > 0 && !all)} ?disabled=${list === "lock" && shown.length === 0}
      @change=${() => changeSetup(store, { [list]: toggled(context, setup[list] ?? [], names, all) })} /></label>`;
  };
  const ticks = (label: string, controls: ControlEntry[]) =>
    html`<span class="share-ticks">${tick("hide", label, controls)}${tick(
      "lock",
      label,
      controls.filter(({ isSetting }) => isSetting),
    )}</span>`;
  const inside = (group: string | null) => catalog.controls.filter(({ parent }) => parent === group);
  const row = (control: ControlEntry, look = "") =>
    html`<div class="share-row ${look}">${control.label}${ticks(control.label, [control])}</div>`;
  const group = (panel: ControlEntry) => {
    const controls = inside(panel.name);
    if (controls.length === 0) return row(panel, "share-group");
    return html`<div class="share-group">
      ${ticks(`all of ${panel.label}`, controls)}
      <details name="share-group">
        <summary title="Lists the controls of this panel.">${panel.label}</summary>
        ${controls.map((control) => row(control))}
      </details>
    </div>`;
  };
  const isChosen = (lists: Setup) =>
    (["hide", "lock"] as const).every((list) => `${expand(list, lists)}` === `${listed[list]}`);

  return html`<div class="share-permissions" role="group" aria-label="What students see and may change">
    <div class="chips">
      ${PRESETS.map(
        ([label, help, lists]) => html`<button class="chip" title=${help} aria-pressed=${isChosen(lists)}
          @click=${() => changeSetup(store, lists)}>${label}</button>`,
      )}
    </div>
    <div class="share-row caption" aria-hidden="true">Students<span class="share-ticks"><span>See</span><span>Change</span></span></div>
    ${inside(null).map(group)}
    ${setup.challenge ? html`<p class="note">The challenge comes along, with its own locks.</p>` : nothing}
  </div>`;
}
