// The fields of a challenge. They check nothing: whatever is typed goes to the core, whose refusal is shown.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { ControlEntry, Measure, SizeMeasure } from "../../../../bindings/src/types/index.ts";
import type { Refusal } from "../../../../bindings/src/wire.ts";
import { type Context, entryOf } from "../../../ui/context.ts";
import { checkbox, iconButton, numberField, select } from "../../../ui/controls.ts";
import { changeDraft, changeRules, type Draft, type Rules } from "./draft.ts";

const CAPS: Record<SizeMeasure, string> = {
  hiddenLayers: "Hidden layers",
  hiddenUnits: "Hidden units",
  parameters: "Parameters",
  features: "Features",
};

const LABELS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(CAPS).map(([name, label]) => [name, `The cap on ${label.toLowerCase()}`])),
  goal: "The goal",
  epochs: "Epochs",
  seeds: "Seeds",
  seedsNeeded: "Seeds to pass on",
  allow: "What students may change",
  hideTest: "Test rows out of sight",
};

/** The core's refusal, with the field's label in place of the key's path. */
export function faultText({ path, message }: Refusal): string {
  const label = path.split(/[.[]/).flatMap((key) => (Object.hasOwn(LABELS, key) ? LABELS[key] : []))[0];
  const reason = message.slice(`${path}: `.length);
  const isShare = /Accuracy$/.test(path) && reason.startsWith("expected a number");
  return label ? `${label}: ${isShare ? "expected from 0 to 100%" : reason}.` : `${message}.`;
}

type SetRules = (part: Partial<Rules>) => void;

const typed = (event: Event) => (event.target as HTMLInputElement).value;

function words({ store }: Context, { title, instructions }: Draft): unknown {
  return html`<label class="field" title="Shown above the playground, and the name of the files."><span>Title</span>
      <input type="text" dir="auto" placeholder="Enclose the circle" .value=${live(title)}
        @input=${(event: Event) => changeDraft(store, { title: typed(event) })} />
    </label>
    <label class="field" title="Plain text, shown under the title."><span>Instructions</span>
      <textarea rows="3" dir="auto" .value=${live(instructions)}
        @input=${(event: Event) => changeDraft(store, { instructions: typed(event) })}></textarea>
    </label>`;
}

function goals({ catalog }: Context, { goal }: Rules, set: SetRules): unknown {
  const levels = Object.entries(goal) as [Measure, number][];
  const setLevels = (all: [string, number][]) => set({ goal: Object.fromEntries(all) });
  const unused = catalog.goals.filter(({ name }) => !(name in goal));
  const row = ([name, level]: [Measure, number], at: number) => {
    const { isAccuracy } = entryOf(catalog.goals, name);
    const scale = isAccuracy ? 100 : 1;
    const rounded = (value: number) => Number(value.toPrecision(12));
    const choices = catalog.goals.filter((entry) => entry.name === name || unused.includes(entry));
    const choose = (chosen: string) =>
      setLevels(levels.with(at, [chosen as Measure, entryOf(catalog.goals, chosen).suggested]));
    const about = { label: isAccuracy ? "At least, %" : "At most", help: "The level that an answer must reach." };
    const [next] = unused;
    return html`<div class="fields goal">
      ${select({ label: at > 0 ? "And" : "Goal", help: "What is measured." }, choices, name, choose)}
      ${numberField(about, rounded(level * scale), (value) => setLevels(levels.with(at, [name, rounded(value / scale)])))}
      ${
        at > 0
          ? iconButton("minus", "Remove this goal", () => setLevels(levels.toSpliced(at, 1)))
          : iconButton("plus", "Add a goal", () => next && setLevels([...levels, [next.name, next.suggested]]), !next)
      }
    </div>`;
  };
  return levels.map(row);
}

function budget(rules: Rules, set: SetRules): unknown {
  const seeds = Array.isArray(rules.seeds) ? rules.seeds.length : (rules.seeds ?? 1);
  const { seedsNeeded = seeds } = rules;
  const about = {
    epochs: { label: "Epochs", help: "How long an answer is trained. With 0, it is a network built by hand." },
    seeds: { label: "Seeds", help: "An answer is trained once on each seed, so that luck alone does not pass." },
    needed: { label: "To pass on", help: "On how many of the seeds the goal must be met." },
    atEnd: { label: "The goal must hold at the last epoch", help: "Without this, it may be met at any epoch." },
    hideTest: {
      label: "Keep the test rows out of sight",
      help: "No plot, number or export shows them. Only Check scores an answer on them. They are not secret, since they travel in the challenge.",
    },
  };
  const setSeeds = (count: number) =>
    set({ seeds: count, seedsNeeded: seedsNeeded === seeds ? count : Math.min(seedsNeeded, count) });
  return html`<div class="fields">
      ${numberField(about.epochs, rules.epochs, (epochs) => set({ epochs }), "1")}
      ${numberField(about.seeds, seeds, setSeeds, "1")}
      ${numberField(about.needed, seedsNeeded, (count) => set({ seedsNeeded: count }), "1")}
    </div>
    <div>
      ${checkbox(about.atEnd, !!rules.atEnd, (wanted) => set({ atEnd: wanted || undefined }))}
      ${checkbox(about.hideTest, !!rules.hideTest, (wanted) => set({ hideTest: wanted || undefined }))}
    </div>`;
}

/** A challenge may name the units of single layers, as "units2". They stay until the tick for all units is used. */
const controlOf = (name: string) => name.replace(/^units\d+$/, "units");

function allowed({ catalog }: Context, { allow }: Rules, set: SetRules): unknown {
  const isAllowed = ({ name }: ControlEntry) => allow.some((one) => controlOf(one) === name);
  const tick = (control: ControlEntry) => {
    const others = allow.filter((name) => controlOf(name) !== control.name);
    const about = { label: control.label, help: "Without a tick, it keeps the value that it starts with." };
    return checkbox(about, isAllowed(control), (wanted) => set({ allow: wanted ? [...others, control.name] : others }));
  };
  const group = (name: string) => {
    const controls = catalog.controls.filter((one) => one.parent === name && one.isSetting && one.name !== "goal");
    const chosen = controls.filter(isAllowed).map(({ label }) => label);
    return html`<details name="allowed">
      <summary><b>${entryOf(catalog.controls, name).label}</b> <span class="note">${chosen.join(", ") || "Nothing"}</span></summary>
      <div class="ticks-of-group">${controls.map(tick)}</div>
    </details>`;
  };
  return html`<div role="group" aria-label="Students may change">
    <h3>Students may change</h3>${["data", "network", "training"].map(group)}
  </div>`;
}

function caps({ atMost }: Rules, set: SetRules): unknown {
  const field = ([name, label]: [string, string]) => {
    const enter = (event: Event) => {
      const all = Object.entries({ ...atMost, [name]: typed(event) ? Number(typed(event)) : undefined });
      const kept = all.filter(([, cap]) => cap !== undefined);
      set({ atMost: kept.length > 0 ? Object.fromEntries(kept) : undefined });
    };
    return html`<label class="field" title="An answer with more than this fails. Leave it empty for no cap."><span>${label}</span>
      <input type="number" min="0" placeholder="Any" .value=${String(atMost?.[name as SizeMeasure] ?? "")} @change=${enter} />
    </label>`;
  };
  return html`<div role="group" aria-label="At most"><h3>At most</h3><div class="fields caps">${Object.entries(CAPS).map(field)}</div></div>`;
}

/** A lesson's step sets its challenge with these fields too. */
export function rulesForm(context: Context, rules: Rules, set: SetRules): unknown {
  const choosesTest = rules.allow.some((name) => ["dataset", "ownData", "count", "testFraction"].includes(name));
  return html`${goals(context, rules, set)}${budget(rules, set)}${allowed(context, rules, set)}
    ${choosesTest ? html`<p class="note">With these ticks, students can choose the data that they are tested on.</p>` : nothing}
    ${caps(rules, set)}`;
}

export function form(context: Context, draft: Draft): unknown {
  return [words(context, draft), rulesForm(context, draft.rules, (part) => changeRules(context.store, part))];
}
