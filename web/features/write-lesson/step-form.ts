import { html, nothing, type TemplateResult } from "lit";
import { hasMarkup } from "../../../bindings/src/lesson.ts";
import type { ControlEntry } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, select } from "../../ui/controls.ts";
import { tools } from "../../ui/features.ts";
import { HEADINGS } from "../lessons/player.ts";
import { isStill, showsTools, USUAL_CONTROLS } from "../lessons/scene.ts";
import { paragraphs } from "../lessons/words.ts";
import { asChallenge, challengeForm } from "./challenge-form.ts";
import { choicesForm } from "./choices-form.ts";
import { controlsField } from "./controls-field.ts";
import { asks, type DraftStep, repeatsScene } from "./draft.ts";
import { epochField, listField, textField } from "./fields.ts";
import { landscapeField } from "./landscape-field.ts";
import { withStageFollowing } from "./stage.ts";
import { changeStep, type Editor } from "./state.ts";

const KINDS = [
  ...Object.entries({
    read: "Words beside the scene.",
    run: "Asks students to try something.",
    explain: "Explains the result, and shows the feedback to a prediction.",
    try: "Leaves students something to explore.",
    question: "Choices, whose feedback shows at once.",
    predict: "Choices beside a scene that cannot be played yet. The feedback comes after the run.",
  }).map(([name, description]) => ({ name, label: HEADINGS[name as DraftStep["kind"]], description })),
  {
    name: "challenge",
    label: "Challenge",
    description: "A goal that students reach by changing settings, which Check scores.",
  },
];

const PARTS_OF_COMPARISON = [
  { name: "trend", label: "Verdict" },
  { name: "readout", label: "Table of variants" },
  { name: "curves", label: "Charts" },
  { name: "plot", label: "Pictures of the runs" },
  { name: "comparePlan", label: "Choice of what to compare" },
];

/** Whether the step sets a challenge, as opposed to standing beside one that an earlier step set. */
export const setsChallenge = (steps: DraftStep[], at: number): boolean =>
  !!steps[at]?.scene.challenge && (!!steps[at].restarts || !repeatsScene(steps, at));

function setKind(store: Store, step: DraftStep, name: string, wasChallenge: boolean): void {
  const { experiment } = step.scene;
  const kind = (name === "challenge" ? "try" : name) as DraftStep["kind"];
  // The choices stay in the draft under any kind, so that they come back with the question.
  const choices = step.choices ?? (asks({ kind }) ? [{ text: "" }, { text: "" }] : undefined);
  const scene = wasChallenge ? { experiment } : step.scene;
  // The form of these two kinds lacks some fields, whose values must not go on acting unseen.
  const playable = name === "predict" ? { stopAt: undefined } : {};
  const unseen = { still: false, controls: undefined, epoch: undefined, stopAt: undefined };
  const rest = name === "challenge" ? { scene: asChallenge(store, scene), ...unseen } : playable;
  withStageFollowing(store, () => changeStep(store, { kind, choices, scene, ...rest }));
}

function wordsForm(store: Store, { text }: DraftStep): TemplateResult {
  return html`${textField({
    label: "Words",
    help: "A blank line starts a paragraph.",
    placeholder: "What should students look at, or do?",
    value: text,
    rows: 4,
    set: (typed) => changeStep(store, { text: typed }, "text"),
  })}
    <p class="note syntax"><code>*bold*</code> <code>- a list</code> <code>[a link](https://…)</code> <code>$w_1 x^2$</code></p>
    ${hasMarkup(text) ? html`<div class="words as-seen" role="group" aria-label="As students see it">${paragraphs(store, text)}</div>` : nothing}`;
}

function runForm(store: Store, step: DraftStep, reached: number): TemplateResult {
  const opens = {
    label: "Opens trained to epoch",
    help: "A run that has not got this far is trained to it.",
    blank: "As it is",
  };
  const stops = { label: "Play stops at epoch", help: "Play pauses there. Students can then play on.", blank: "Never" };
  return html`<div class="form-grid">
    ${epochField(opens, step.epoch, reached, (epoch) => changeStep(store, { epoch }))}
    ${isStill(step) ? nothing : epochField(stops, step.stopAt, reached, (stopAt) => changeStep(store, { stopAt }))}
  </div>`;
}

function sceneForm(context: Context, { draft, selected, epoch, landscape }: Editor, step: DraftStep): unknown {
  const { store } = context;
  const { scene } = step;
  const isOnShow = ({ name }: ControlEntry) => name !== "comparePlan" || !!scene.compare;
  const controls = {
    label: "More controls for students",
    help: "Play, Reset, the speed and the pictures are always there.",
    offers: (control: ControlEntry) => isOnShow(control) && !USUAL_CONTROLS.includes(control.name),
  };
  const point = { label: "Point at", help: "These are shown, and lit up.", offers: isOnShow };
  const pointAt = (names: string[]) => changeStep(store, { point: names });
  const partLabel = (name: string) => entryOf([...PARTS_OF_COMPARISON, ...context.catalog.controls], name).label;
  const open = { label: "Tools that are open", help: "They open beside the network." };
  const toolOptions = tools().map(({ name, label = "Unit inspector" }) => ({ name, label }));
  const still = { label: "Show only the pictures", help: "Students cannot play or change the scene in this step." };
  const restarts = {
    label: "Start the run again",
    help: "Without this, the student's run goes on from the step before.",
  };
  return [
    isStill(step) || scene.challenge
      ? nothing
      : controlsField(context, controls, scene, step.controls, (names) => changeStep(store, { controls: names })),
    scene.compare && !isStill(step)
      ? listField(point, PARTS_OF_COMPARISON, step.point ?? [], pointAt, partLabel)
      : controlsField(context, point, scene, step.point, pointAt),
    !showsTools(step)
      ? nothing
      : listField(open, toolOptions, step.open ?? [], (names) =>
          withStageFollowing(store, () => changeStep(store, { open: names })),
        ),
    showsTools(step) && step.open?.includes("landscape") ? landscapeField(store, step.landscape, landscape) : nothing,
    scene.compare || scene.challenge ? nothing : runForm(store, step, epoch),
    html`<div class="form-row">
      ${step.kind === "predict" || scene.challenge ? nothing : checkbox(still, !!step.still, (wanted) => changeStep(store, { still: wanted }))}
      ${repeatsScene(draft.steps, selected) ? checkbox(restarts, !!step.restarts, (wanted) => changeStep(store, { restarts: wanted })) : nothing}
    </div>`,
  ];
}

export function stepForm(context: Context, now: Editor, step: DraftStep): TemplateResult {
  const { store } = context;
  const isChallenge = setsChallenge(now.draft.steps, now.selected);
  const rules = isChallenge && step.scene.challenge;
  const kind = { label: "Kind of step", help: "It gives the step its heading." };
  return html`<div class="step-form" role="group" aria-label="Step ${now.selected + 1}">
    <div class="form-grid">
      ${select(kind, KINDS, isChallenge ? "challenge" : step.kind, (name) => setKind(store, step, name, isChallenge))}
      ${textField({
        label: "Heading",
        help: "Plain text, in place of the kind's own heading.",
        placeholder: isChallenge ? "Challenge" : HEADINGS[step.kind],
        value: step.title,
        set: (title) => changeStep(store, { title }, "title"),
      })}
    </div>
    ${wordsForm(store, step)}${asks(step) ? choicesForm(store, now, step) : nothing}
    ${rules ? challengeForm(context, now, step, rules) : nothing}${sceneForm(context, now, step)}
  </div>`;
}
