import lessons from "examples:lessons";
import { html, nothing, type TemplateResult } from "lit";
import type { Context } from "../../ui/context.ts";
import { goToLesson } from "./go.ts";
import { player } from "./player.ts";
import { progressOf } from "./progress.ts";

function list(context: Context): TemplateResult {
  const { finished } = progressOf(context);
  const done = lessons.filter(({ name }) => finished.includes(name)).length;
  const unknown = context.state.lesson;
  const names = lessons.map(({ name }) => name).join(", ");
  return html`<div class="view lessons contents">
    ${unknown ? html`<p class="notice error" role="alert">There is no lesson "${unknown}"; choose from ${names}.</p>` : nothing}
    <div class="intro">
      <h2 tabindex="-1">Lessons</h2>
      <p>Make a prediction, test it on a live network, and find out why. Each takes about five minutes.</p>
      <p class="tally">${done} of ${lessons.length} finished</p>
    </div>
    <ol>
      ${lessons.map(({ name, title, summary }, at) => {
        const isDone = finished.includes(name);
        return html`<li>
          <button class=${isDone ? "done" : ""} title="Opens this lesson."
            @click=${(event: Event) => goToLesson(context, event, name)}>
            <span class="number">${at + 1}</span>
            <b>${title}${isDone ? html` <small>Finished</small>` : nothing}</b>
            <span class="summary">${summary}</span>
          </button>
        </li>`;
      })}
    </ol>
  </div>`;
}

export function lessonsView(context: Context): TemplateResult {
  const lesson = lessons.find(({ name }) => name === context.state.lesson);
  return lesson ? player(context, lesson) : list(context);
}
