import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatCount } from "../../../bindings/src/format.ts";
import type { Finding, Remedy, Trend } from "../../../bindings/src/types/index.ts";
import { lastEpochOf } from "../../state/curve.ts";
import type { Context } from "../../ui/context.ts";
import { isPopoverOpen, popover } from "../../ui/controls.ts";
import { isShown } from "../../ui/part.ts";
import { explainerOf } from "./explainer.ts";
import { allowedRemedies, applyRemedy, compareRemedies } from "./remedies.ts";
import { explanation, findingsOnShow } from "./state.ts";

function tone({ state, goodFit }: Trend): string {
  if (state === "levelled" || state === "stopped") return goodFit ? "good" : "warning";
  return { ready: "idle", learning: "busy", converged: "good", diverged: "bad" }[state];
}

function remedyButton({ store }: Context, remedy: Remedy): TemplateResult {
  return html`<button class="chip remedy" title="${remedy.label}, and train again from the start. You can undo it."
    @click=${() => applyRemedy(store, remedy)}><span>${remedy.label}</span></button>`;
}

/** While trials are under way or have been made, only a remedy that was seen to help is offered. */
function offered({ store, state }: Context, finding: Finding): Remedy[] {
  const isUntried = explanation.of(state)?.stage === "asking";
  return allowedRemedies(store, finding).filter(({ trial }) => trial || isUntried);
}

function remedyRow(context: Context, remedy: Remedy): TemplateResult {
  const { trial } = remedy;
  return html`${remedyButton(context, remedy)}
    <span class="note tried" title=${trial ? `The ${trial.measured}.` : nothing}>${trial?.sentence ?? "not tried yet"}</span>`;
}

function report(context: Context, findings: Finding[]): TemplateResult {
  const { store } = context;
  const remedies = findings.flatMap((finding) => allowedRemedies(store, finding));
  const trial = remedies[0]?.trial;
  const tryAll = html`<div class="try">
    <button class="primary" title="Opens Compare, with each remedy as a variant."
      @click=${() => compareRemedies(store)}>Try the remedies</button><span class="note">on many seeds, side by side</span>
  </div>`;
  return html`<div class="findings">
    ${findings.map(
      (finding) => html`<div>
        <h3>${finding.title}</h3>
        <p>${finding.message}</p>
        ${offered(context, finding).map((remedy) => html`<div class="remedies">${remedyRow(context, remedy)}</div>`)}
      </div>`,
    )}
    ${trial ? html`<p class="note">Each remedy was trained beside the unchanged settings. The figures are the median ${trial.measured}.</p>` : nothing}
    ${isShown(context, "views") && remedies.some(({ change }) => !("seed" in change)) ? tryAll : nothing}
  </div>`;
}

/** What stands beside More: the first remedy with its result, or how the search for one stands. */
function lead(context: Context, findings: Finding[]): unknown {
  const { stage, answer, isCostly } = explanation.of(context.state) ?? {};
  const explainer = explainerOf(context.store);
  if (isCostly && stage === "asking") {
    return html`<button class="chip remedy" @click=${() => explainer.start({ isAskedFor: true })}>Find the cause</button>
      <span class="note tried">It tries remedies, which may take minutes here.</span>`;
  }
  if (stage === "trying" && !answer) {
    return html`<span class="note tried">Trying remedies…</span>
      ${isCostly ? html`<button class="chip" @click=${() => explainer.cancel()}>Cancel</button>` : nothing}`;
  }
  const [remedy] = findings.flatMap((finding) => offered(context, finding));
  return remedy ? remedyRow(context, remedy) : nothing;
}

function remedies(context: Context, findings: Finding[]): TemplateResult {
  const details = popover(context, {
    id: "findings",
    label: "More: evidence and remedies",
    title: "Evidence and remedies",
    look: "chip evidence",
    face: "More",
    content: () => report(context, findings),
  });
  return html`<div class="remedies">${lead(context, findings)}${details}</div>`;
}

/** The curve flags the changes that it has reached. One beyond its end would come unannounced. */
function changeAhead({ store, state }: Context): unknown {
  const next = state.experiment.changes?.find(({ epoch }) => epoch > lastEpochOf(state.curve));
  if (!next || state.replayTo !== undefined) return nothing;
  return html`<div class="remedies"><span class="note">This run has a change ahead, at epoch ${formatCount(next.epoch)}.</span>
    <button class="chip" title="Trains to that epoch." @click=${() => store.run.replace({ ...store.run.bookmark, epoch: next.epoch })}>Go there</button>
  </div>`;
}

export const trendSentence = ({ state, sentence }: Trend, playing: boolean): string =>
  !playing && state === "learning"
    ? `Paused while ${sentence.replace(/^./, (first) => first.toLowerCase())}`
    : sentence;

export function statusPanel(context: Context): TemplateResult {
  const { state } = context;
  const { shown, playing, fixed } = state;
  const findings = findingsOnShow(state);
  const opened = isPopoverOpen(context.state, "findings");
  const trend = shown?.frame.trend;
  const best = shown?.frame.best;
  const [first] = findings;
  const isPaused = !playing && trend?.state === "learning";
  const look = first && first.kind !== "diverged" ? "warning" : trend && !isPaused ? tone(trend) : "idle";
  const sentence = first
    ? html`${best?.isRestored ? `Stopped early, back at epoch ${formatCount(best.epoch)}. ` : nothing}<b>${first.title}.</b> ${first.message}`
    : isShown(context, "trend")
      ? trend && trendSentence(trend, playing)
      : nothing;
  // A screen reader hears the outcome, not every epoch on the way to it.
  return html`<section class="panel status ${look}" aria-label="Status">
    <p role="status" aria-live=${playing ? "off" : "polite"}>${sentence}</p>
    ${first ? guard([state.findings, explanation.of(state), opened, fixed], () => remedies(context, findings)) : nothing}
    ${changeAhead(context)}
  </section>`;
}
