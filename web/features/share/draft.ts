import { linkIfItFits } from "../../../bindings/src/link-size.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import { messageOf } from "../../state/faults.ts";
import { asideWhere } from "../../state/setup.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";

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
  /** For a finished challenge or lesson, which the dialog does not change: what to say above it. */
  about?: (context: Context) => unknown;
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

const draft = new Slice<Draft | undefined>(undefined);
const choices = new Slice<Choices | undefined>(undefined);

export const draftOf = (state: State) => draft.of(state);

export function changeDraft(store: Store, part: Partial<Draft>): void {
  draft.update(store, { outcome: undefined, ...part });
}

function startLinking(store: Store, setup: Setup): Draft["linking"] {
  const linking = linkIfItFits(setup);
  void linking.then((hash) => draftOf(store.state)?.linking === linking && changeDraft(store, { link: { hash } }));
  return linking;
}

/**
 * The run as it is handed over. A plain link opens it as it is on show. An exercise starts at epoch 0 with the settings
 * in force, or a change in the middle of the teacher's run would happen to each student as well.
 */
function runToShare(store: Store, forClass: boolean): Pick<Setup, "experiment" | "epoch" | "aside" | "step"> {
  const { experiment, epoch, aside, step } = store.setup;
  if (!forClass) return { experiment, epoch, aside, step };
  return {
    experiment: store.runtime.engine.choose(store.choices, {}).experiment,
    epoch: undefined,
    step: undefined,
    // What the teacher tried on the way is no part of the exercise, but a first layer needs its activation.
    aside: asideWhere(aside ?? {}, (control) => store.state.fixed.includes(control) || control === "activation"),
  };
}

export function openDraft(store: Store): void {
  const kept = choices.of(store.state);
  const setup = { ...store.setup, ...runToShare(store, !!kept), ...kept?.setup };
  if (kept && setup.challenge && setup.challenge !== kept.answerTo) setup.experiment = undefined;
  const { format = "link", height = 700 } = kept ?? {};
  const share = { setup, linking: startLinking(store, setup), format, forClass: !!kept, height };
  draft.set(store, share);
  choices.set(store, undefined);
  if (kept?.withWeights && !setup.challenge && store.run.epoch > 0) void carryWeights(store, true);
}

/** Opens the dialog on a finished challenge or lesson, as a link, a frame or a file. Nothing else comes along. */
export function handOut(store: Store, setup: Setup, about: Draft["about"] = () => undefined): void {
  draft.set(store, { setup, linking: startLinking(store, setup), format: "link", forClass: true, height: 700, about });
}

/** Turns the plain link into an exercise for a class. */
export function customize(store: Store): void {
  const { setup, weightsAt } = draftOf(store.state) ?? {};
  changeDraft(store, { forClass: true });
  // A teacher who has tried a challenge must not hand out the solution.
  if (setup?.challenge) changeSetup(store, { experiment: undefined, aside: undefined });
  else if (weightsAt === undefined) changeSetup(store, runToShare(store, true));
}

export function closeDraft(store: Store): void {
  const share = draftOf(store.state);
  draft.set(store, undefined);
  if (!share?.forClass || share.about) return;
  const { setup, format, height, weightsAt } = share;
  const changed = CHOSEN_KEYS.filter((key) => setup[key] !== store.state[key]);
  const shareChoices = {
    setup: Object.fromEntries(changed.map((key) => [key, setup[key]])),
    format,
    height,
    withWeights: weightsAt !== undefined,
    answerTo: setup.experiment && setup.challenge,
  };
  choices.set(store, shareChoices);
}

export function changeSetup(store: Store, part: Setup): void {
  const setup = { ...draftOf(store.state)?.setup, ...part };
  changeDraft(store, { setup, linking: startLinking(store, setup) });
}

export async function carryWeights(store: Store, wanted: boolean): Promise<void> {
  changeDraft(store, { weightsAt: wanted ? store.run.epoch : undefined });
  if (!wanted) return changeSetup(store, runToShare(store, !!draftOf(store.state)?.forClass));
  try {
    await store.run.pause();
    const experiment = await store.run.ask((run) => run.save());
    if (draftOf(store.state)?.weightsAt === undefined) return;
    changeSetup(store, { experiment, epoch: undefined });
    changeDraft(store, { weightsAt: store.run.epoch });
  } catch (error) {
    changeDraft(store, {
      weightsAt: undefined,
      outcome: `The weights could not be read: ${messageOf(error)}.`,
    });
  }
}
