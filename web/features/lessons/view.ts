import builtIn from "examples:lessons";
import { html, nothing, type TemplateResult } from "lit";
import { onDemand } from "../../state/on-demand.ts";
import type { Context } from "../../ui/context.ts";
import { notices } from "../../ui/notices.ts";
import { openJson, pickFile } from "../tables/files.ts";
import { goToLesson } from "./go.ts";
import { lessonOnShow, listed, loadCourses } from "./lesson.ts";
import { player } from "./player.ts";
import { progress } from "./progress.ts";

/** Without the side file the list still works, and its cards have no pictures. */
const extras = onDemand(() => loadCourses().catch(() => undefined));

function card(context: Context, at: number): TemplateResult {
  const more = extras(context.store);
  const { name, title, lesson = more?.lessons[name] } = builtIn[at] as (typeof builtIn)[number];
  const isDone = progress.of(context.state).finished.includes(name);
  return html`<li>
    <button class=${isDone ? "done" : ""} title="Opens this lesson." @click=${() => goToLesson(context, name)}>
      ${more?.cover(context, name)}
      <b><span class="number">${at + 1}</span> ${title}${isDone ? html` <small>Finished</small>` : nothing}</b>
      <span class="summary">${lesson?.summary}</span>
    </button>
  </li>`;
}

function list(context: Context): unknown {
  const { lesson, notice } = context.state;
  // A lesson is on its way from the side file, unless a notice says that the file is missing.
  if (listed(lesson) && !notice) return nothing;
  const { finished } = progress.of(context.state);
  const done = builtIn.filter(({ name }) => finished.includes(name)).length;
  const unknown = !listed(lesson) && lesson;
  const names = builtIn.map(({ name }) => name).join(", ");
  return html`<div class="view lessons contents">
    ${unknown ? html`<p class="notice error" role="alert">There is no lesson "${unknown}"; choose from ${names}.</p>` : nothing}
    <div class="intro">
      <h2 tabindex="-1">Lessons</h2>
      <div class="actions">
        <button title="Plays a lesson from a file. You can also drop the file here."
          @click=${() => pickFile(context, ".json")}>Open a lesson file</button>
      </div>
      <p>Make a prediction, test it on a live network, and find out why. Each takes about five minutes.</p>
      <p class="tally">${done} of ${builtIn.length} finished</p>
    </div>
    ${[...new Set(builtIn.map(({ course }) => course))].map(
      (title) => html`<h3>${title}</h3>
        <ol>${builtIn.map(({ course }, at) => (course === title ? card(context, at) : nothing))}</ol>`,
    )}
  </div>`;
}

export function lessonsView(context: Context): TemplateResult {
  const lesson = lessonOnShow(context.store);
  // A lesson that stands alone is not to be replaced, and a step's own playground may have taken the file as a table.
  const takeFile = (event: DragEvent) => {
    const { dataTransfer, defaultPrevented, type } = event;
    if (defaultPrevented || !dataTransfer?.types.includes("Files") || (lesson && context.state.hidden.has("views")))
      return;
    event.preventDefault();
    const [file] = dataTransfer.files;
    if (type === "drop" && file) void openJson(context, file);
  };
  return html`<div class="lessons-view" @dragover=${takeFile} @drop=${takeFile}>
    ${lesson ? player(context, lesson) : [list(context), notices(context)]}
  </div>`;
}
