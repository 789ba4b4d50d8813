import { html, nothing, type TemplateResult } from "lit";
import { countOf, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Condition, Grade, Task } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { icon } from "../../ui/icons.ts";
import { bestNote, bestScore } from "./best.ts";
import { checkAnswer, currentAnswer, currentCheck } from "./check.ts";
import { handInButton } from "./hand-in.ts";

const OUTCOMES = {
  true: { look: "met", picture: "tick", words: "met" },
  false: { look: "missed", picture: "close", words: "not met" },
  null: { look: "", picture: "ring", words: "not checked yet" },
} as const;

const OTHER_MEASURE =
  "With these settings the curves do not show the goal's measure, so Play will not stop at it. Check still uses it.";

const outcomeOf = (met: boolean | null = null) => OUTCOMES[`${met}`];

function condition({ text, met, result }: Condition): TemplateResult {
  const { look, picture, words } = outcomeOf(met);
  return html`<li class=${look}>
    <span role="img" aria-label=${words}>${icon(picture)}</span>
    <span>${text}&ensp;<span class="found">${result}</span></span>
  </li>`;
}

function describeRun(run: Grade["runs"][number], { catalog }: Context): string {
  if (run.status === "diverged") return `It diverged at epoch ${run.epoch}.`;
  const figures = catalog.goals
    .filter(({ name }) => run[name] !== null)
    .map(({ name, label, isAccuracy }) => `${label} ${(isAccuracy ? formatShare : formatNumber)(run[name])}`);
  return `After ${countOf(run.epoch, "epoch")}: ${figures.join(", ").toLowerCase()}.`;
}

function seeds(context: Context, task: Task, { runs }: Grade): unknown {
  if (task.seeds.length === 1) return nothing;
  const { store, state } = context;
  const chip = (seed: number, index: number) => {
    const run = runs[index];
    const { look, picture, words } = outcomeOf(run?.met);
    const watch = () => store.open({ ...currentAnswer(store, task).settings, seed }, { epoch: run?.epoch });
    return html`<button class="chip ${look}" aria-label="Seed ${seed}: ${words}" aria-pressed=${seed === state.experiment.seed}
      title="${run ? `${describeRun(run, context)} ` : ""}Click to see your answer on this seed."
      @click=${watch}>${icon(picture)}${seed}</button>`;
  };
  return html`<div class="chips" role="group" aria-label="Seeds">${task.seeds.map(chip)}</div>`;
}

/** A check is all that tells of hidden test rows, so its figures for the seed on show are spelled out. */
function hiddenTestNote(context: Context, { runs }: Grade): unknown {
  const run = runs.find(({ seed }) => seed === context.state.experiment.seed) ?? runs[0];
  const found = run
    ? `Seed ${run.seed} was checked on them. ${describeRun(run, context)}`
    : "Only Check scores your answer on them.";
  return html`<p class="note">The test rows are out of sight. ${found}</p>`;
}

function startAgain({ store }: Context, task: Task): void {
  const left = store.run.bookmark;
  store.open(task.experiment);
  store.offerUndo("The challenge is back at its start.", left);
}

export function challengePanel(context: Context): unknown {
  const { store, state } = context;
  const { task } = state;
  if (!task || state.view !== "train") return nothing;
  const check = currentCheck(store, task);
  const grade = check?.grade ?? currentAnswer(store, task).untrained;
  const checked = check && !check.stop;
  const unchecked = bestScore(store, task) === 1 ? "Solved earlier" : "";
  const verdict = !check ? unchecked : check.stop ? "Checking…" : grade.passed ? "Solved" : "Not yet";
  const start = async ({ currentTarget }: Event) => {
    const { host } = (currentTarget as Element).getRootNode() as ShadowRoot;
    const detail = await checkAnswer(store, task);
    if (detail) host.dispatchEvent(new CustomEvent("graded", { detail: structuredClone(detail), bubbles: true }));
  };
  // The page keeps the locks itself, so they are only worth a line when a link has broken one.
  const conditions = grade.conditions.filter(({ kind, met }) => kind !== "locks" || !met);
  return html`<div class="view challenge-view"><section class="panel challenge ${checked && grade.passed ? "solved" : ""}" aria-label="Challenge">
    <div class="task">
      <h2>${task.title}</h2>
      <p>${task.instructions}</p>
      <p class="note">You may change: ${task.allowed}.</p>
      ${task.experiment.goal && !state.settings.goal ? html`<p class="note">${OTHER_MEASURE}</p>` : nothing}
    </div>
    <div class="conditions">
      <ul aria-label="Conditions">${conditions.map(condition)}</ul>
      ${seeds(context, task, grade)}
      ${task.experiment.data.hideTest ? hiddenTestNote(context, grade) : nothing}
      ${bestNote(store, task)}
    </div>
    <div class="answer">
      <button class="primary" @click=${check?.stop ?? start}
        title=${task.epochs > 0 ? "Trains your settings from the start, on each of the challenge's seeds." : "Tests your weights as they are."}
        >${check?.stop ? "Stop" : "Check"}</button>
      ${handInButton(context)}
      <b role="status">${verdict}</b>
      <button class="quiet" title="Goes back to the challenge's own settings." @click=${() => startAgain(context, task)}>Start again</button>
    </div>
  </section></div>`;
}
