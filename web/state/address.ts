import { linkIfItFits } from "../../bindings/src/link-size.ts";
import type { Setup } from "../../bindings/src/setup.ts";
import { messageOf } from "./faults.ts";
import { textOf } from "./json-text.ts";
import { prepareToKeep, readKept } from "./kept.ts";
import { linkFault, presentLink } from "./open-link.ts";
import type { State } from "./state.ts";
import type { Store, StoreEvent } from "./store.ts";
import { isSameExperiment } from "./worker/flat-table.ts";
import { WriteBudget } from "./write-budget.ts";

/** No other reader of links knows this parameter, so none can take the address for a whole experiment. */
const KEPT = "#kept=";
/** The state of an entry that this page has shown. It keeps whatever else the page has put there. */
const visited = () => ({ ...history.state, isVisited: true });

/** The setup that Back or Forward has led to. That undoes a change, and is no reason to lose the epoch or the tools. */
function asReturn(setup: Setup, { experiment, challenge, hide, open, landscape }: State): Setup {
  const { changes = [] } = experiment;
  const kept = setup.experiment?.changes?.length ?? 0;
  const before = { ...experiment, changes: kept ? changes.slice(0, kept) : undefined };
  const undone = setup.experiment && isSameExperiment(setup.experiment, before) ? changes[kept] : undefined;
  return {
    ...setup,
    epoch: undone?.epoch ?? setup.epoch,
    challenge: textOf(setup.challenge) === textOf(challenge) ? challenge : setup.challenge,
    // Another exercise opens its own tools.
    ...(String(setup.hide ?? "") === String(hide ?? "") && { open, landscape }),
  };
}

/** Keeps the setup in the page's address, so that a link or a reload repeats the run and Back undoes a change. */
export class Address {
  readonly #store: Store;
  /** Reading and writing are asynchronous, and must happen in the order they were asked for. */
  #queue = Promise.resolve();

  readonly #budget = new WriteBudget();
  /** Writes that have yet to be made, oldest first. */
  #waiting: { setup: Setup; isStep: boolean }[] = [];
  /** What the current entry stands for, once those are made. */
  #entry: Setup;
  /** What an address without a setup stands for: a packed page has its own. */
  readonly #home: Setup;

  constructor(store: Store) {
    this.#store = store;
    this.#home = this.#entry = store.setup;
  }

  /** Shows what the address holds. `isReturn` says that Back or Forward may have led to it. */
  read(isReturn = false): Promise<void> {
    const { hash } = location;
    const store = this.#store;
    // An entry that was typed or pasted has no state yet.
    const wasHere = history.state?.isVisited;
    this.#waiting = [];
    return this.#inTurn(async () => {
      const present = (setup: Setup) => {
        // Until it is on show, the state is not this entry's.
        this.#entry = {};
        if (isReturn && wasHere) store.present(asReturn(setup, store.state), { isUsersChange: true });
        else store.present(setup);
        this.#entry = { ...store.setup, open: setup.open, landscape: setup.landscape, step: setup.step };
        this.#follow();
      };
      try {
        if (!hash) present(this.#home);
        else if (hash.startsWith(KEPT)) present(await this.#readKept(hash.slice(KEPT.length)));
        else await presentLink(store, hash, present);
      } catch (error) {
        store.complain(linkFault(error));
      }
    });
  }

  async #readKept(key: string): Promise<Setup> {
    const setup = await readKept(key, this.#store.state.experiment.data);
    // Held before it is checked, its table crosses to the core only once.
    this.#store.runtime.engine.holdTable(setup.experiment);
    return setup;
  }

  /** Resolves once the address is up to date. */
  get written(): Promise<void> {
    return this.#queue;
  }

  /** A step adds an entry to the browser's history, unless it is the same as the newest. */
  hear(event: StoreEvent): void {
    if (event === "step") this.#write(this.#store.setup, true);
    if (event === "state") this.#follow();
  }

  /** Opening a tool, rewinding and turning to a step of a lesson are nothing for Back to undo, but a reload keeps them. */
  #follow(): void {
    const { state } = this.#store;
    const { rewoundTo } = this.#store.run;
    const { experiment, epoch, open = [], landscape, lesson, step } = this.#entry;
    const hasTurned = lesson === state.lesson && step !== state.step;
    const looksElsewhere = String(open) !== String(state.open ?? []) || landscape !== state.landscape;
    if ((hasTurned || epoch !== rewoundTo || looksElsewhere) && experiment === state.experiment) {
      const tools = { open: state.open, landscape: state.landscape };
      this.#write({ ...this.#entry, ...tools, epoch: rewoundTo, step: hasTurned ? state.step : step }, false);
    }
  }

  #write(entry: Setup, isStep: boolean): void {
    this.#entry = entry;
    this.#waiting.push({ setup: entry, isStep });
    void this.#inTurn(async () => {
      const { waitMs } = this.#budget;
      if (this.#waiting.length === 0) return;
      if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
      // Whatever had to wait becomes one entry.
      const waiting = this.#waiting;
      const due = waiting.splice(0, waitMs > 0 ? waiting.length : 1);
      const setup = due.at(-1)?.setup;
      const hash = setup && ((await linkIfItFits(setup)) ?? (await this.#keep(setup)));
      // If Back was pressed meanwhile, this belongs to an entry that has been left.
      if (!hash || hash === location.hash || waiting !== this.#waiting) return;
      this.#budget.spend();
      // A frame shares its host's history, whose Back button should leave the course page.
      const adds = due.some((write) => write.isStep) && parent === window;
      if (adds && !history.state?.isVisited) history.replaceState(visited(), "");
      history[adds ? "pushState" : "replaceState"](visited(), "", hash);
    });
  }

  async #keep(setup: Setup): Promise<string> {
    // The change that led here has taken its share of the page's time.
    await new Promise((resolve) => setTimeout(resolve));
    const { key, keep } = prepareToKeep(setup);
    const isNews = !location.hash.startsWith(KEPT);
    const tooLarge = "This experiment is too large for a link";
    try {
      await keep();
      const text = `${tooLarge}. This browser keeps it through a reload; to give it to others, save it as a file.`;
      // What the change itself had to say stays on show.
      const { notice } = this.#store.state;
      if (isNews) this.#store.notify(notice?.kind === "info" ? `${notice.text} ${text}` : text, notice?.action);
    } catch {
      this.#store.complain(`${tooLarge}, and this browser will not keep it. Save it as a file before you reload.`);
    }
    return KEPT + key;
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(task).catch((error: Error) => {
      this.#store.complain(`The address could not be updated: ${messageOf(error)}`);
    });
    return this.#queue;
  }
}
