import { html, type TemplateResult } from "lit";
import type { Challenge } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { followRules, startLine, verdicts } from "../teach/make/checks.ts";
import { rulesForm } from "../teach/make/form.ts";
import { openChallengeButton } from "../teach/parts.ts";
import { type DraftScene, type DraftStep, draftScene } from "./draft.ts";
import { withStageFollowing } from "./stage.ts";
import { changeScene, type Editor, editorOf, sceneSpan } from "./state.ts";

/** The scene as the starting point of a new challenge. */
export function asChallenge(store: Store, { experiment }: DraftScene): DraftScene {
  return { experiment, challenge: store.runtime.engine.ask("firstRules", experiment) };
}

const wholeRules = new WeakMap<DraftScene, Challenge>();

/** Has the starting point of the selected step checked, if that step is a challenge. */
export function followChallenge(store: Store): void {
  if (store.state.view !== "write") return;
  const now: Editor | undefined = editorOf(store);
  const scene = now?.draft.steps[now.selected]?.scene;
  if (scene?.challenge && !wholeRules.has(scene))
    wholeRules.set(scene, { ...scene.challenge, experiment: scene.experiment });
  followRules(store, scene && wholeRules.get(scene));
}

export function challengeForm(context: Context, now: Editor, { scene }: DraftStep, rules: Challenge): TemplateResult {
  const { store } = context;
  const set = (part: Partial<Challenge>) =>
    changeScene(store, { ...scene, challenge: { ...rules, ...part } }, sceneSpan(now));
  const take = (challenge: Challenge) =>
    withStageFollowing(store, () =>
      changeScene(store, draftScene(store.runtime.engine, { challenge }), sceneSpan(now)),
    );
  return html`<div class="rules">
    ${rulesForm(context, rules, set)}
    ${verdicts(context.state, [startLine])}
    <p class="note">Solve it in Preview, to be sure that students can.</p>
    ${openChallengeButton(store, take)}
  </div>`;
}
