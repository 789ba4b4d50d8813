// The stage: a whole playground in which the teacher sets up scenes.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Challenge } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { icon } from "../../ui/icons.ts";
import { storeOf } from "../../ui/inner.ts";
import { comparerOf } from "../compare/comparer.ts";
import { type DraftScene, type DraftStep, draftScene, isSame, isSameScene } from "./draft.ts";
import {
  change,
  changeScene,
  changeStep,
  type Editor,
  editor,
  editorOf,
  hasScene,
  isStageInUse,
  noteStage,
  rememberOpen,
  sceneSpan,
} from "./state.ts";

/** The store of each editor's stage. */
const stages = new WeakMap<Store, Store>();
const looking = new WeakMap<Store, ReturnType<typeof setTimeout>>();

/** The stage has no event for all that changes a scene, so it is looked at this long after anything has happened there. */
const LOOK_MS = 120;

/** A scene starts at epoch 0 with the settings in force, as every exercise does. */
function sceneOn({ state, run, runtime: { engine } }: Store, shown: DraftScene): DraftScene {
  if (state.challenge) return draftScene(engine, { challenge: state.challenge as Challenge });
  const { base, ...compare } = state.compare ?? {};
  const given = state.view === "compare" && base ? engine.complete(base) : state.experiment;
  const isUntouched = isSame(given, shown.experiment);
  const experiment = isUntouched || !given.changes ? given : engine.handOut(given, run.epochSought);
  return { experiment, compare: state.view === "compare" && state.compare ? compare : undefined };
}

function look(store: Store): Editor {
  const inner = stages.get(store);
  if (inner) {
    const { view, landscape } = inner.state;
    noteStage(store, sceneOn(inner, editorOf(store).stage), view === "train" ? inner.run.epoch : 0, landscape);
  }
  return editorOf(store);
}

function show(
  store: Store,
  { experiment, compare }: DraftScene,
  { open, landscape, epoch = 0 }: Partial<DraftStep> = {},
): void {
  const inner = stages.get(store);
  inner?.present({ hide: ["header"], experiment, epoch: 0, compare, open, landscape });
  if (!compare) inner?.run.trainTo(epoch);
  noteStage(store, { experiment, compare }, inner?.run.epochSought ?? 0, landscape);
}

/** Opens a step's form, and puts its scene on the stage. */
export function select(store: Store, selected: number): void {
  const before = look(store);
  const step = before.draft.steps[selected];
  if (!step) return;
  editor.update(store, { selected, typingIn: undefined });
  rememberOpen(editorOf(store));
  show(store, step.scene, step);
  if (isStageInUse(before)) return;
  const act = () => {
    store.dismiss();
    show(store, before.stage);
  };
  store.notify("The scene that you had set up is in no step.", { label: "Bring it back", act });
}

/** After Undo or a deletion another step may be selected. The stage follows, unless it holds a scene of its own. */
export function withStageFollowing(store: Store, act: () => void): void {
  const follows = isStageInUse(look(store));
  act();
  const { draft, selected } = editorOf(store);
  const step = draft.steps[selected];
  if (follows && step) show(store, step.scene, step);
}

/** Until something has been chosen to compare, the stage shows no scene. This says so. */
function lacksScene(store: Store): boolean {
  const isLacking = stages.get(store)?.state.view === "compare" && !look(store).stage.compare;
  if (isLacking) store.complain("Choose what to compare first.");
  return isLacking;
}

/** The new step follows the selected one. If the stage still has that step's scene, it goes on with the same run. */
export function addStep({ store, root }: Context): void {
  if (lacksScene(store)) return;
  const { draft, selected, stage, epoch } = look(store);
  const before = draft.steps[selected];
  const goesOn = before && !before.scene.challenge && isSameScene(before.scene, stage);
  const step: DraftStep = {
    kind: goesOn && epoch > 0 && before.kind === "run" ? "explain" : stage.challenge ? "try" : "run",
    text: "",
    scene: stage,
    open: stages.get(store)?.state.open,
    landscape: stages.get(store)?.state.landscape,
    ...(goesOn && {
      controls: before.controls,
      epoch: epoch > (before.stopAt ?? before.epoch ?? 0) ? epoch : undefined,
    }),
  };
  const at = before ? selected + 1 : 0;
  if (!change(store, { steps: draft.steps.toSpliced(at, 0, step) }, { selected: at })) return;
  requestAnimationFrame(() => root.querySelector<HTMLElement>(".step-form textarea")?.focus());
}

/** Gives the selected step the map that the stage's Landscape shows. */
export const takeLandscape = (store: Store) => changeStep(store, { landscape: look(store).landscape });

function replaceButtons(store: Store, now: Editor): unknown {
  const { selected } = now;
  const step = now.draft.steps[selected];
  if (!step || hasScene(step, now.stage)) return nothing;
  const [first, last] = sceneSpan(now);
  const button = (span: [number, number], label: string) => {
    const replace = () => {
      if (lacksScene(store)) return;
      const { stage } = look(store);
      changeScene(
        store,
        { ...stage, challenge: stage.challenge ?? (stage.compare ? undefined : step.scene.challenge) },
        span,
      );
    };
    return html`<button title="Replaces the scene there with the one on show. The words stay." @click=${replace}>Use in ${label}</button>`;
  };
  return [
    button([selected, selected], `step ${selected + 1}`),
    first < last ? button([first, last], `steps ${first + 1}–${last + 1}`) : nothing,
  ];
}

export function stage(context: Context, now: Editor): unknown {
  const { store, palette } = context;
  const lookSoon = () => {
    clearTimeout(looking.get(store));
    looking.set(store, setTimeout(look, LOOK_MS, store));
  };
  const connect = async (element?: Element) => {
    stages.delete(store);
    if (!element) return;
    const inner = await storeOf(element);
    const { stage, draft, selected, id } = editorOf(store);
    if (id !== now.id) return;
    stages.set(store, inner);
    const step = draft.steps[selected];
    show(store, stage, step && hasScene(step, stage) ? step : {});
  };
  const view = stages.get(store)?.state.view ?? "train";
  const viewChip = (name: "train" | "compare", label: string, help: string) => {
    const go = () => {
      const inner = stages.get(store);
      inner?.navigate(name === "compare" ? comparerOf(inner).destination : { view: name });
      editor.update(store, look(store));
    };
    return html`<button class="chip" aria-pressed=${view === name} title=${help} @click=${go}>${label}</button>`;
  };
  return html`<section class="editor-stage" aria-label="Scene">
    <div class="stage-bar">
      <button class="primary" title="Adds a step with the scene below, after the selected one." @click=${() => addStep(context)}>
        ${icon("plus")}Add as a step
      </button>
      ${replaceButtons(store, now)}
      <div class="chips actions" role="group" aria-label="Kind of scene">
        ${viewChip("train", "One run", "The scene is one network, which students can train.")}
        ${viewChip("compare", "Comparison", "The scene compares settings over many seeds.")}
      </div>
    </div>
    ${keyed(
      now.id,
      html`<mlp-playground hide="header" theme=${palette.dark ? "dark" : "light"} ${guard([], () => ref(connect))}
        @change=${lookSoon} @progress=${lookSoon} @click=${lookSoon} @input=${lookSoon} @keyup=${lookSoon}></mlp-playground>`,
    )}
  </section>`;
}
