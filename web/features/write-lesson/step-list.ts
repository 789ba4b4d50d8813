import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Context } from "../../ui/context.ts";
import { iconButton } from "../../ui/icons.ts";
import { HEADINGS } from "../lessons/player.ts";
import { type DraftStep, repeatsScene } from "./draft.ts";
import { offerUndo } from "./history.ts";
import { select, withStageFollowing } from "./stage.ts";
import { change, type Editor } from "./state.ts";
import { setsChallenge, stepForm } from "./step-form.ts";

/** The selected step's buttons are drawn anew in its new place, and the focus must go with them. */
function refocus({ root }: Context, selector: string): void {
  requestAnimationFrame(() => root.querySelector<HTMLElement>(selector)?.focus());
}

function stepButtons(context: Context, { draft: { steps }, selected }: Editor, step: DraftStep): TemplateResult {
  const { store } = context;
  const others = steps.toSpliced(selected, 1);
  const move = (by: number, label: string) => {
    const to = selected + by;
    const act = () => {
      change(store, { steps: others.toSpliced(to, 0, step) }, { selected: to });
      refocus(context, `[aria-label="${label}"]`);
    };
    return iconButton(by < 0 ? "up" : "down", label, act, !steps[to]);
  };
  const remove = () =>
    withStageFollowing(store, () => {
      if (!change(store, { steps: others }, { selected: Math.max(0, selected - 1) })) return;
      offerUndo(store, `Step ${selected + 1} was deleted.`);
      refocus(context, ".step-list [aria-expanded=true], .stage-bar .primary");
    });
  return html`${move(-1, "Move this step up")}${move(1, "Move this step down")}${iconButton("close", "Delete this step", remove)}`;
}

export function stepList(context: Context, now: Editor): TemplateResult {
  const { steps } = now.draft;
  if (steps.length === 0) {
    return html`<div class="no-steps">
      <p><b>Write a lesson by doing it.</b></p>
      <ol>
        <li>Set up a scene in the playground: the data, the network, the training.</li>
        <li>Press <b>Add as a step</b>, and write its words or a question.</li>
        <li>Add more steps, <b>Preview</b> them, and <b>Hand out</b> the lesson.</li>
      </ol>
    </div>`;
  }
  const item = (step: DraftStep, at: number) => {
    const isSelected = at === now.selected;
    const isNewScene = at > 0 && (step.restarts || !repeatsScene(steps, at));
    const heading = step.title || (setsChallenge(steps, at) ? "Challenge" : HEADINGS[step.kind]);
    return html`<li class=${isSelected ? "selected" : ""}>
      ${isNewScene ? html`<p class="new-scene note">New scene</p>` : nothing}
      <div class="step-head">
        <button class="quiet" aria-expanded=${isSelected} title="Opens this step and its scene." @click=${() => select(context.store, at)}>
          <span class="number">${at + 1}</span> <b dir="auto">${heading}</b>
          <span class="excerpt" dir="auto">${isSelected ? nothing : step.text.slice(0, 80).replaceAll("*", "")}</span>
        </button>
        ${isSelected ? stepButtons(context, now, step) : nothing}
      </div>
      ${isSelected ? keyed(now.id, stepForm(context, now, step)) : nothing}
    </li>`;
  };
  return html`<ol class="step-list" aria-label="Steps">${steps.map(item)}</ol>`;
}
