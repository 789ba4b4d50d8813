import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatCount } from "../../../bindings/src/format.ts";
import type { Finding, Remedy, Trend } from "../../../bindings/src/types/index.ts";
import { lastEpochOf } from "../../state/curve.ts";
import type { Context } from "../../ui/context.ts";
import { isPopoverOpen, popover } from "../../ui/controls.ts";
import { isShown } from "../../ui/part.ts";
import { allowedRemedies, applyRemedy, compareRemedies } from "./remedies.ts";

function tone({ state, goodFit }: Trend): string {
  if (state === "levelled" || state === "stopped") return goodFit ? "good" : "warning";
  return { ready: "idle", learning: "busy", converged: "good", diverged: "bad" }[state];
}

function remedyButton({ store }: Context, remedy: Remedy): TemplateResult {
  return html`<button class="chip remedy" title="${remedy.label}, and train again from the start. You can undo it."
    @click=${() => applyRemedy(store, remedy)}><span>${remedy.label}</span></button>`;
}

function report(context: Context, findings: Finding[]): TemplateResult {
  const { store } = context;
  const tryAll = html`<button class="primary" title="Opens Compare, with each remedy as a variant."
    @click=${() => compareRemedies(store)}>Try the remedies</button>`;
  return html`<div class="findings">
    ${findings.map(
      (finding) => html`<div>
        <h3>${finding.title}</h3>
        <p>${finding.message}</p>
        <div class="chips">${allowedRemedies(store, finding).map((remedy) => remedyButton(context, remedy))}</div>
      </div>`,
    )}
    ${isShown(context, "views") ? html`<div class="try">${tryAll}<span class="note">on many seeds, side by side</span></div>` : nothing}
  </div>`;
}

function remedies(context: Context, findings: Finding[], first: Finding): TemplateResult {
  const [remedy] = allowedRemedies(context.store, first);
  const face = findings.length > 1 ? `All ${findings.length} findings` : "More";
  const details = popover(context, {
    id: "findings",
    label: `${face}: evidence and remedies`,
    look: "chip",
    face,
    content: () => report(context, findings),
  });
  return html`<div class="remedies">${remedy ? remedyButton(context, remedy) : nothing}${details}</div>`;
}

/** The curve flags the changes that it has reached. One beyond its end would come unannounced. */
function changeAhead({ store, state }: Context): unknown {
  const next = state.experiment.changes?.find(({ epoch }) => epoch > lastEpochOf(state.curve));
  if (!next || state.replayTo !== undefined) return nothing;
  return html`<div class="remedies"><span class="note">This run has a change ahead, at epoch ${formatCount(next.epoch)}.</span>
    <button class="chip" title="Trains to that epoch." @click=${() => store.run.replace({ ...store.run.bookmark, epoch: next.epoch })}>Go there</button>
  </div>`;
}

export function statusPanel(context: Context): TemplateResult {
  const { shown, findings, playing, fixed } = context.state;
  const opened = isPopoverOpen(context.state, "findings");
  const trend = shown?.frame.trend;
  const [first] = findings;
  const isPaused = !playing && trend?.state === "learning";
  const look = first && first.kind !== "diverged" ? "warning" : trend && !isPaused ? tone(trend) : "idle";
  const sentence = first
    ? html`<b>${first.title}.</b> ${first.message}`
    : isShown(context, "trend")
      ? isPaused
        ? `Paused while ${trend.sentence.toLowerCase()}`
        : [
            trend?.sentence,
            trend?.state === "ready" && isShown(context, "play") ? " Press Play and watch it learn." : nothing,
          ]
      : nothing;
  // A screen reader hears the outcome, not every epoch on the way to it.
  return html`<section class="panel status ${look}" aria-label="Status">
    <p role="status" aria-live=${playing ? "off" : "polite"}>${sentence}</p>
    ${first ? guard([findings, opened, fixed], () => remedies(context, findings, first)) : nothing}
    ${changeAhead(context)}
  </section>`;
}
