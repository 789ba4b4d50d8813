import { linkIfItFits } from "../../../bindings/src/link-size.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { Store } from "../../state/store.ts";

export type Format = "link" | "iframe" | "element" | "page" | "scorm";

/** What the open dialog would hand over. The user's own playground is never changed by it. */
export interface Draft {
  setup: Setup;
  /** The setup as a link from its "#" on, or nothing if it is too large. */
  linking: Promise<string | undefined>;
  /** What `linking` last gave, so that the dialog does not blink while the next is written. */
  link?: { hash?: string };
  format: Format;
  forClass: boolean;
  /** The epoch whose weights the setup carries. */
  weightsAt?: number;
  /** The preview's height, which an iframe needs. */
  height: number;
  /** What became of the last Copy or Download. */
  outcome?: string;
}

const CHOSEN_KEYS = ["heading", "instructions", "hide", "lock", "autoplay"] as const;

/** What a teacher had chosen when the dialog closed. The experiment is not kept: it follows the page. */
interface Choices extends Pick<Draft, "format" | "height"> {
  setup: Pick<Setup, (typeof CHOSEN_KEYS)[number]>;
  withWeights: boolean;
  /** The challenge whose answer was to come along. */
  answerTo?: object;
}

declare module "../../state/state.ts" {
  interface State {
    share?: Draft;
    shareChoices?: Choices;
  }
}

export function changeDraft(store: Store, part: Partial<Draft>): void {
  const { share } = store.state;
  if (share) store.set({ share: { ...share, outcome: undefined, ...part } });
}

function startLinking(store: Store, setup: Setup): Draft["linking"] {
  const linking = linkIfItFits(setup);
  void linking.then((hash) => store.state.share?.linking === linking && changeDraft(store, { link: { hash } }));
  return linking;
}

/**
 * The run as it is handed over. A plain link opens it as it is on show. An exercise starts at epoch 0 with the settings
 * in force, or a change in the middle of the teacher's run would happen to each student as well.
 */
export function runToShare(store: Store, forClass: boolean): Pick<Setup, "experiment" | "epoch"> {
  const { experiment, epoch } = store.bookmark;
  if (!forClass) return { experiment, epoch: store.rewoundTo };
  return { experiment: store.runtime.engine.handOut(experiment, epoch), epoch: undefined };
}

export function openDraft(store: Store): void {
  const { shareChoices: kept } = store.state;
  const setup = { ...store.setup, ...runToShare(store, !!kept), ...kept?.setup };
  if (kept && setup.challenge && setup.challenge !== kept.answerTo) setup.experiment = undefined;
  const { format = "link", height = 700 } = kept ?? {};
  const share = { setup, linking: startLinking(store, setup), format, forClass: !!kept, height };
  store.set({ share, shareChoices: undefined });
  if (kept?.withWeights && !setup.challenge && store.epoch > 0) void carryWeights(store, true);
}

/** Turns the plain link into an exercise for a class. */
export function customize(store: Store): void {
  const { setup, weightsAt } = store.state.share ?? {};
  changeDraft(store, { forClass: true });
  // A teacher who has tried a challenge must not hand out the solution.
  if (setup?.challenge) changeSetup(store, { experiment: undefined, aside: undefined });
  else if (weightsAt === undefined) changeSetup(store, runToShare(store, true));
}

export function closeDraft(store: Store): void {
  const { share } = store.state;
  store.set({ share: undefined });
  if (!share?.forClass) return;
  const { setup, format, height, weightsAt } = share;
  const changed = CHOSEN_KEYS.filter((key) => setup[key] !== store.state[key]);
  const shareChoices = {
    setup: Object.fromEntries(changed.map((key) => [key, setup[key]])),
    format,
    height,
    withWeights: weightsAt !== undefined,
    answerTo: setup.experiment && setup.challenge,
  };
  store.set({ shareChoices });
}

export function changeSetup(store: Store, part: Setup): void {
  const setup = { ...store.state.share?.setup, ...part };
  changeDraft(store, { setup, linking: startLinking(store, setup) });
}

export async function carryWeights(store: Store, wanted: boolean): Promise<void> {
  changeDraft(store, { weightsAt: wanted ? store.epoch : undefined });
  if (!wanted) return changeSetup(store, runToShare(store, !!store.state.share?.forClass));
  try {
    await store.pause();
    const experiment = await store.fromRun((run) => run.save());
    if (store.state.share?.weightsAt === undefined) return;
    changeSetup(store, { experiment, epoch: undefined });
    changeDraft(store, { weightsAt: store.epoch });
  } catch (error) {
    changeDraft(store, {
      weightsAt: undefined,
      outcome: `The weights could not be read: ${(error as Error).message}.`,
    });
  }
}
