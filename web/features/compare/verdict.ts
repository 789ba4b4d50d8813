import { html, nothing, type TemplateResult } from "lit";
import { toCsv } from "../../../bindings/src/csv.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { ComparisonResult } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { helpButton } from "../../ui/controls.ts";
import { download } from "../../ui/download.ts";
import { icon } from "../../ui/icons.ts";
import { isFree, isShown } from "../../ui/part.ts";
import { comparerOf } from "./comparer.ts";
import { describeExperiment } from "./plan.ts";
import type { Contest } from "./state.ts";

const COLUMNS = ["seed", "status", "epoch", "trainLoss", "testLoss", "trainAccuracy", "testAccuracy"] as const;
const VALIDATION = ["validationLoss", "validationAccuracy"] as const;

function downloads({ store }: Context, { spec }: Contest): TemplateResult {
  const saveCsv = () => {
    const variants = comparerOf(store).fullResult()?.variants ?? [];
    const validates = variants.some(({ runs }) => runs.some(({ validationLoss }) => validationLoss !== null));
    const keys = [...COLUMNS, ...(validates ? VALIDATION : [])];
    const rows = variants.flatMap(({ name, runs }) => runs.map((run) => [name, ...keys.map((key) => run[key])]));
    download("comparison.csv", "text/csv", toCsv([["variant", ...keys], ...rows]));
  };
  const saveJson = () =>
    download(
      "comparison.json",
      "application/json",
      JSON.stringify({ comparison: spec, ...comparerOf(store).fullResult() }),
    );
  return html`<button class="quiet" aria-label="Download CSV" title="A row for each run." @click=${saveCsv}>${icon("download")}CSV</button>
    <button class="quiet" aria-label="Download JSON" title="The settings, the statistics and every run." @click=${saveJson}>${icon("download")}JSON</button>`;
}

function goalOffer({ store, catalog }: Context, { suggestedGoal: goal }: Contest): unknown {
  if (!goal) return nothing;
  const [name = "", level] = Object.entries(goal)[0] ?? [];
  const { label, isAccuracy } = entryOf(catalog.goals, name);
  return html`<p class="note">With a goal, you also see how often and how soon each converges.
    <button class="chip remedy" title="Sets this goal, and compares again." @click=${() => comparerOf(store).setGoal(goal)}>
      Aim for ${label.toLowerCase()} ${isAccuracy ? formatShare(level) : formatNumber(level)}
    </button></p>`;
}

export function verdict(context: Context, contest: Contest, result: ComparisonResult): TemplateResult {
  const { store, state } = context;
  const { running, experiment, setup } = contest;
  const { finished, total, hasGoal } = result;
  const canPlan = isShown(context, "comparePlan");
  const again = html`<button class="chip remedy" title="Runs the whole comparison from the start."
    @click=${() => comparerOf(store).change({})}>Run again</button>`;
  // Variants that were written by hand are named for what they make of this base, and so stay with it.
  const rebase = html`<button class="chip remedy" title="Varies the same settings of the experiment in Train."
    @click=${() => comparerOf(store).change({ base: undefined })}>Compare that one</button>`;
  const moved = state.compare?.base
    ? html`<p class="note">These results are for ${describeExperiment(context, experiment)}. Train holds another run now.
        ${setup.factors && canPlan ? rebase : nothing}</p>`
    : nothing;
  const hadWeights = result.droppedWeights || contest.hadWeights;
  const count = finished === total ? countOf(total, "run") : `${formatCount(finished)} of ${countOf(total, "run")}`;
  return html`<section class="panel verdict" aria-label="Verdict">
    <div class="heading">
      <h2>${running ? "So far" : "Verdict"}<span class="caption">${!running && finished < total ? `Stopped after ${count}` : count}</span></h2>
      ${
        running
          ? html`<progress aria-label="Runs finished" max=${total} value=${finished}></progress>
            <button class="chip" title="Stops, and keeps the runs that have finished." @click=${() => comparerOf(store).cancel()}>Cancel</button>`
          : [finished < total ? again : nothing, canPlan ? downloads(context, contest) : nothing]
      }
      ${helpButton(context, "results", ["verdict", ...result.table.columns])}
    </div>
    <p class="sentence" role="status" aria-live=${running ? "off" : "polite"}>${result.verdict.sentence}</p>
    ${hadWeights ? html`<p class="note">Weights set by hand are left out, so that each seed starts from its own.</p>` : nothing}
    ${!hasGoal && canPlan && isFree(context, "goal") ? goalOffer(context, contest) : nothing}
    ${moved}
  </section>`;
}
