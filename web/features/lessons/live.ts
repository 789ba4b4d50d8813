// The playground beside a step. It is one of its own, which leaves the user's experiment alone.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { withGivenRows, withoutGivenRows } from "../../../bindings/src/challenge/rows.ts";
import type { OpenStep } from "../../../bindings/src/lesson.ts";
import { type Setup, toAttributes } from "../../../bindings/src/setup.ts";
import type { Grade } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { storeOf } from "../../ui/inner.ts";
import { isShown } from "../../ui/part.ts";
import { pointAtControls } from "../../ui/pointing.ts";
import { listed, type ShownLesson } from "./lesson.ts";
import type { Place } from "./place.ts";
import { changePlace, placeIn, progress } from "./progress.ts";
import { isStill, setupOf } from "./scene.ts";

/** A run is kept once it has rested for this long, so that a course system is not written to all through play. */
const REST_MS = 600;
const resting = new WeakMap<Element, ReturnType<typeof setTimeout>>();

/** Brings the run to where the step speaks of it. */
async function arrive(element: Element, step: OpenStep): Promise<void> {
  const store = await storeOf(element);
  const { run } = store;
  const { epoch, stopAt, point = [] } = step;
  pointAtControls(element, store, point);
  run.pauseAt = stopAt;
  if (store.state.playing && (isStill(step) || run.epoch < epoch)) await run.pause();
  if (stopAt && run.epoch > stopAt) run.seek(stopAt);
  else if (store.state.view === "train") run.trainTo(epoch);
}

/** It lasts through a scene, so that an explanation stands beside the student's own result. */
export function livePart({ store, catalog, palette }: Context, lesson: ShownLesson, place: Place): unknown {
  const step = lesson.steps[place.step] as OpenStep;
  const { hide, open, landscape, ...scene } = setupOf(step, catalog.controls);
  const start = step.experiment ?? step.challenge?.experiment ?? {};
  // A prediction starts afresh, so that coming back to it does not show its answer.
  const asked = lesson.steps.slice(0, place.step + 1).findLastIndex(({ kind }) => kind === "predict");
  const began = Math.max(asked, step.scene);
  const keepsRun = step.kind !== "predict" && !step.compare;
  const { round } = progress.of(store.state);
  const key = [lesson.id, began, step.kind === "predict", round].join();

  const keepRun = ({ state, run }: Store) => {
    if (!keepsRun || progress.of(store.state).round !== round) return;
    const kept = { experiment: withoutGivenRows(state.experiment, start), epoch: run.epochSought };
    changePlace(store, lesson, { runs: { ...placeIn(store, lesson).runs, [began]: kept } });
  };
  const hear = async (event: CustomEvent<Grade>) => {
    const element = event.target as Element;
    const inner = await storeOf(element);
    clearTimeout(resting.get(element));
    if (event.type === "graded") {
      const { scores } = placeIn(store, lesson);
      const best = Math.max(event.detail.score, scores[step.scene] ?? 0);
      changePlace(store, lesson, { scores: { ...scores, [step.scene]: best } });
    }
    if (event.type !== "progress") keepRun(inner);
    else if (inner.state.hasPlayed) resting.set(element, setTimeout(keepRun, REST_MS, inner));
  };

  const left = keepsRun ? place.runs[began] : undefined;
  const opening: Setup = { ...scene, ...(left && { ...left, experiment: withGivenRows(left.experiment, start) }) };
  const attribute = (setup: Setup) => toAttributes(setup)[0]?.[1] ?? nothing;
  // Writing these again would start the run again.
  const once = (name: keyof Setup) => guard([], () => attribute({ [name]: opening[name] }));
  return keyed(
    key,
    html`<mlp-playground class="in-lesson ${listed(lesson.id) ? "built-in" : ""}" theme=${palette.dark ? "dark" : "light"} experiment=${once("experiment")} epoch=${once("epoch")}
      challenge=${once("challenge")} compare=${attribute({ compare: scene.compare })} hide=${attribute({ hide })}
      open=${attribute({ open })} landscape=${attribute({ landscape })} @change=${hear} @progress=${hear} @graded=${hear}
      ${guard([place.step], () => ref((element) => element && arrive(element, step)))}></mlp-playground>`,
  );
}

/** Takes the experiment, as the student has left it, to the view that has all of its controls. */
export function openInFull(context: Context, step: OpenStep): unknown {
  const { store, state, root } = context;
  const { experiment, compare, challenge } = step;
  if (!isShown(context, "views") || state.fixed.length > 0 || state.challenge || challenge) return nothing;
  const open = async () => {
    const live = root.querySelector<HTMLElementTagNameMap["mlp-playground"]>(".lesson > mlp-playground");
    await live?.ready;
    if (!live?.experiment) return;
    // The student may have opened one of a comparison's runs, which is not its base.
    if (compare) store.open(store.runtime.engine.complete(experiment), { view: "compare", compare });
    else store.open(live.experiment, { view: "train" });
  };
  return html`<button class="quiet full" title="Replaces your own experiment with this one, and shows every control."
    @click=${open}>Open in ${compare ? "Compare" : "Train"}</button>`;
}
