// The draft that is open, and the one way in which it changes.
import { openLesson } from "../../../bindings/src/lesson.ts";
import type { LandscapeSetup } from "../../../bindings/src/setup.ts";
import { remember } from "../../state/remembered.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import { refusalText } from "../../state/words.ts";
import { type Draft, type DraftScene, type DraftStep, isSameScene, toLesson } from "./draft.ts";
import { shelve } from "./shelf.ts";

export interface Version {
  draft: Draft;
  /** The step whose form is open. */
  selected: number;
}

export interface Editor extends Version {
  id: string;
  /** What the playground beside the form shows, and the epoch that it has reached. */
  stage: DraftScene;
  epoch: number;
  /** What its Landscape is set to show. */
  landscape?: LandscapeSetup;
  undone: Version[];
  earlier: Version[];
  /** The field that was typed in last. Undo takes back all that was typed in it at once. */
  typingIn?: string;
  /** This browser refused to keep the draft. */
  isUnkept?: boolean;
}

const MOST_UNDOS = 200;

export const editor = new Slice<Editor | undefined>(undefined);
export const editorOf = (store: Store) => editor.of(store.state) as Editor;

/** Whether a step has the scene on the stage. A challenge's rules are in its form, so the stage need not have them. */
export const hasScene = ({ scene }: DraftStep, stage: DraftScene): boolean =>
  isSameScene(scene, { ...stage, challenge: stage.challenge ?? scene.challenge });

export const isStageInUse = ({ draft, stage }: Editor): boolean => draft.steps.some((step) => hasScene(step, stage));

/** A reload opens the same draft at the same step. */
export const rememberOpen = ({ id, selected }: Editor): void => remember("draft", { id, selected });

export async function keep(store: Store): Promise<void> {
  const now = editorOf(store);
  const { id, draft, stage } = now;
  rememberOpen(now);
  let isUnkept = false;
  try {
    const wasChanged = await shelve({ id, lesson: toLesson(draft), stage: isStageInUse(now) ? undefined : stage });
    if (wasChanged) store.notify("This draft was changed in another tab too. That version is now under Drafts.");
  } catch {
    isUnkept = true;
  }
  if (editorOf(store).id === id) editor.update(store, { isUnkept });
}

/** For a question to the core that is not about the scenes, which may be large. */
export const withoutScenes = (draft: Draft): Draft => ({
  ...draft,
  steps: draft.steps.map((step) => ({ ...step, scene: { experiment: {} } })),
});

function check({ runtime }: Store, draft: Draft): void {
  openLesson(runtime.engine, { ...toLesson(draft), ...(draft.steps.length === 0 && { steps: [{}] }) });
}

/** The user has just touched the field at fault, so its path in the file would tell them nothing. */
function refuse(store: Store, error: Error & { path?: string }): void {
  const { path = "", message } = error;
  const inScene = /\.(?:challenge|compare|experiment)\.(.*)/.exec(path)?.[1];
  const reason = message.slice(path ? `${path}: `.length : 0);
  const named = Object.assign(new Error(`${inScene}: ${reason}`), { path: inScene });
  store.complain(`That change was not made: ${inScene ? refusalText(store.runtime.catalog, named) : reason}.`);
}

export interface ChangeOptions {
  selected?: number;
  typingIn?: string;
}

/** A change that would make the lesson invalid is refused, so a draft can always be saved and opened again. */
export function change(store: Store, part: Partial<Draft>, { selected, typingIn }: ChangeOptions = {}): boolean {
  const now = editorOf(store);
  const draft = { ...now.draft, ...part };
  try {
    check(store, typingIn ? withoutScenes(draft) : draft);
  } catch (error) {
    refuse(store, error as Error);
    return false;
  }
  const goesOn = typingIn !== undefined && typingIn === now.typingIn;
  const earlier = goesOn
    ? now.earlier
    : [...now.earlier.slice(-MOST_UNDOS), { draft: now.draft, selected: now.selected }];
  store.dismiss();
  editor.update(store, { draft, selected: selected ?? now.selected, earlier, undone: [], typingIn });
  void keep(store);
  return true;
}

export function changeStep(store: Store, part: Partial<DraftStep>, typingIn?: string): boolean {
  const { draft, selected } = editorOf(store);
  const steps = draft.steps.with(selected, { ...(draft.steps[selected] as DraftStep), ...part });
  return change(store, { steps }, { typingIn: typingIn && `${typingIn} ${selected}` });
}

/** The steps around the selected one that have its scene, as the first and the last of them. */
export function sceneSpan({ draft: { steps }, selected }: Editor): [number, number] {
  const differs = (step: DraftStep) => !isSameScene(step.scene, (steps[selected] as DraftStep).scene);
  const after = steps.findIndex((step, at) => at > selected && differs(step));
  return [steps.slice(0, selected).findLastIndex(differs) + 1, (after < 0 ? steps.length : after) - 1];
}

export function changeScene(store: Store, scene: DraftScene, [first, last]: [number, number]): boolean {
  const { steps } = editorOf(store).draft;
  return change(store, { steps: steps.map((step, at) => (at >= first && at <= last ? { ...step, scene } : step)) });
}

/** Notes what the stage shows now. */
export function noteStage(store: Store, stage: DraftScene, epoch: number, landscape?: LandscapeSetup): void {
  const before = editorOf(store);
  const isNews = !isSameScene(stage, before.stage);
  if (!isNews && epoch === before.epoch && landscape === before.landscape) return;
  editor.update(store, { stage, epoch, landscape });
  if (isNews && !(isStageInUse(before) && isStageInUse(editorOf(store)))) void keep(store);
}
