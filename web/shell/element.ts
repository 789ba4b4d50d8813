import { messageOf } from "../state/faults.ts";
import "./features.ts";
import { html, LitElement, type PropertyDeclarations, type PropertyValues, unsafeCSS } from "lit";
import { fromAttribute, SETUP_KEYS, type Setup, type SetupKey } from "../../bindings/src/setup.ts";
import type { Experiment, FullExperiment, Metrics } from "../../bindings/src/types/index.ts";
import { lessonOnShow } from "../features/lessons/lesson.ts";
import { connectHost } from "../hosts/index.ts";
import { Address } from "../state/address.ts";
import { modulesArrived } from "../state/on-demand.ts";
import { nextScreenRefresh } from "../state/pace.ts";
import { recallTheme, rememberTheme } from "../state/remembered.ts";
import { runtime } from "../state/runtime.ts";
import { Store, type StoreEvent } from "../state/store.ts";
import { warmUpWorker } from "../state/worker/bridge.ts";
import { copyOf } from "../state/worker/flat-table.ts";
import type { Context } from "../ui/context.ts";
import { type Palette, readPalette } from "../ui/drawing/palette.ts";
import { features, tools } from "../ui/features.ts";
import { stores } from "../ui/inner.ts";
import sharedStyles from "../ui/styles/index.css";
import tokens from "../ui/styles/tokens.css";
import { app } from "./app.ts";
import { keepingFocus, trackFocus } from "./focus.ts";
import { keepHandledKeys } from "./keys.ts";
import shellStyles from "./shell.css";

const RUN_KEYS: [SetupKey, ...SetupKey[]] = ["experiment", "epoch", "aside"];

/** The attributes that are read together. In this order a challenge comes before the experiment that answers it. */
const ATTRIBUTE_GROUPS = [
  ...(Object.keys(SETUP_KEYS) as SetupKey[]).filter((key) => !RUN_KEYS.includes(key)).map((key): [SetupKey] => [key]),
  RUN_KEYS,
];

/** A whole page appears sooner, and without a jump, if its first drawing already has the first frame. */
function firstFrame(store: Store): Promise<unknown> {
  // That drawing needs the catalog, which this thread has time to make while the worker starts.
  setTimeout(() => store.runtime.catalog);
  return Promise.race([store.run.ready(), new Promise((resolve) => setTimeout(resolve, 150))]);
}

const allStyles = () => [tokens(), sharedStyles(), shellStyles(), ...features.map(({ styles }) => styles?.())].join("");
let styledFeatures = 0;

/** The style sheet, which all the elements share, is made before most of the styles are unpacked or loaded. */
function addLateStyles(): void {
  if (styledFeatures === features.length) return;
  styledFeatures = features.length;
  MlpPlayground.styles.styleSheet?.replaceSync(allStyles());
}

/** `<mlp-playground>`: the whole playground as one tag. */
export class MlpPlayground extends LitElement {
  static override styles = unsafeCSS(allStyles());
  static override properties: PropertyDeclarations = {
    theme: { reflect: true },
    standalone: { type: Boolean },
  };

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit's list is made for the class that it is asked on.
    return [...super.observedAttributes, ...Object.keys(SETUP_KEYS)];
  }

  /** "light" or "dark"; without it, the system's choice. */
  declare theme: string | undefined;
  /** The element is the whole page, and keeps its setup in the address. */
  declare standalone: boolean;

  readonly #started = this.#start();
  #store: Store | undefined;
  #address: Address | undefined;
  #failure: string | undefined;
  /** An experiment that was set before the engine had started. */
  #early: Experiment | undefined;
  /** The attributes that have changed since they were last read. */
  readonly #unread = new Set<SetupKey>();
  #palette: Palette | undefined;
  #onScreen = false;
  #connection: AbortController | undefined;
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");

  constructor() {
    super();
    stores.set(this, this.#started);
  }

  /** Resolves once `experiment` and `metrics` can be read, on screen or off. */
  get ready(): Promise<void> {
    return this.#act((store) => store.run.ready());
  }

  /** The run's recipe: training it for `metrics.epoch` epochs gives `metrics`. Setting it starts a new run. */
  get experiment(): FullExperiment | undefined {
    return this.#store && copyOf(this.#store.state.experiment);
  }

  set experiment(experiment: Experiment) {
    if (!this.#store) {
      this.#early = experiment;
      return;
    }
    this.#store.open(this.#store.runtime.engine.complete(experiment), { epoch: 0 });
    void this.#store.run.ready();
  }

  get metrics(): Metrics | undefined {
    return structuredClone(this.#store?.run.metrics);
  }

  play(): Promise<void> {
    return this.#act((store) => store.run.play());
  }

  pause(): Promise<void> {
    return this.#act((store) => store.run.pause());
  }

  /** Trains for one epoch. */
  step(): Promise<void> {
    return this.#act((store) => store.run.step());
  }

  reset(): Promise<void> {
    return this.#act((store) => store.run.reset());
  }

  async #act(action: (store: Store) => Promise<void>): Promise<void> {
    await action(this.#store ?? (await this.#started));
    await this.updateComplete;
    await modulesArrived();
    await this.updateComplete;
  }

  async #start(): Promise<Store> {
    const shared = await runtime();
    await this.updateComplete;
    const store = new Store(shared, {
      emit: (event) => this.#onStoreEvent(event),
      questions: (state, plane) => Object.assign({}, ...features.map(({ questions }) => questions?.(state, plane))),
      tools: tools().map(({ name }) => name),
    });
    this.#readAttributes(store);
    if (this.standalone) this.#address = new Address(store);
    if (location.hash) await this.#address?.read();
    // A course system is told of the lesson as soon as the page has started, so its side file must be there by then.
    if (this.standalone) await Promise.all([firstFrame(store), lessonOnShow(store) ?? modulesArrived()]);
    this.#readAttributes(store);
    if (this.#early !== undefined) this.#give(store, "experiment", () => ({ experiment: this.#early, epoch: 0 }));
    this.#store = store;
    if (this.standalone) connectHost(this, store);
    this.#watchVisibility();
    this.requestUpdate();
    return store;
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    super.attributeChangedCallback(name, old, value);
    if (!Object.hasOwn(SETUP_KEYS, name) || old === value) return;
    this.#unread.add(name as SetupKey);
    this.requestUpdate();
  }

  /** One at a time, so that a bad one does not take the others with it. */
  #readAttributes(store: Store): void {
    const isUnread = (key: SetupKey) => this.#unread.has(key);
    const groups = ATTRIBUTE_GROUPS.filter((group) => group.some(isUnread));
    this.#unread.clear();
    const read = (key: SetupKey): Setup => {
      const text = this.getAttribute(key);
      if (text !== null) return { [key]: undefined, ...fromAttribute(key, text) };
      // Only a page of its own opens a run at its last change.
      return { [key]: key === "epoch" && !this.standalone ? 0 : undefined };
    };
    const faults = groups.flatMap(([key, ...others]) => {
      // A lesson, a comparison or a pair brings its own view.
      const view = ["lesson", "compare", "pair"].includes(key) && !this.hasAttribute("view") ? { view: undefined } : {};
      const step = key === "lesson" && !groups.flat().includes("step") ? { step: undefined } : {};
      return this.#give(store, key, () => Object.assign(view, step, ...[key, ...others].map(read))) ?? [];
    });
    if (faults.length > 0) store.complain(faults.join(" "));
  }

  /** Returns the complaint, if there is one. */
  #give(store: Store, key: SetupKey, part: () => Setup): string | undefined {
    try {
      store.present({ ...store.setup, ...part() });
      return;
    } catch (error) {
      const complaint = `This playground's ${key} was refused: ${messageOf(error)}.`;
      store.complain(complaint);
      return complaint;
    }
  }

  #onStoreEvent(event: StoreEvent): void {
    this.#address?.hear(event);
    if (event === "state" && this.#store) for (const { follow } of features) follow?.(this.#store);
    if (event === "state" || event === "step") {
      this.requestUpdate();
      return;
    }
    const detail = event === "change" ? this.experiment : this.metrics;
    this.dispatchEvent(new CustomEvent(event, { detail, bubbles: true }));
  }

  #watchVisibility(): void {
    this.#store?.setVisible(this.isConnected && this.#onScreen && !document.hidden);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A page may set it before this script has loaded, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "experiment");
    if (early && Reflect.deleteProperty(this, "experiment")) this.experiment = early.value;
    if (this.standalone && !this.#store) warmUpWorker();
    this.#started.catch((error: Error) => {
      this.#failure = error.message;
      this.requestUpdate();
    });
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
      this.#watchVisibility();
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
    document.addEventListener("visibilitychange", () => this.#watchVisibility(), { signal });
    this.#prefersDark.addEventListener("change", () => this.requestUpdate(), { signal });
    addEventListener("popstate", () => void this.#address?.read(true), { signal });
    keepHandledKeys(this.shadowRoot as ShadowRoot, signal);
    // On a page of its own, the focus starts outside the element.
    (this.standalone ? document : this).addEventListener("keydown", this.#onKey, { signal });
    trackFocus(this.shadowRoot as ShadowRoot, signal);
    if (this.standalone) this.theme ??= recallTheme();
  }

  readonly #onKey = (event: Event): void => {
    const context = this.#context;
    if (context) for (const { onKey } of features) onKey?.(context, event as KeyboardEvent);
  };

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#store?.close();
  }

  /** While it plays, the worker gets its next order before the page draws, and drawing waits for the screen. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.#store?.state.playing) await nextScreenRefresh();
    super.scheduleUpdate();
  }

  protected override willUpdate(): void {
    if (!this.#store) return;
    this.#readAttributes(this.#store);
    if (!this.theme || this.theme === "light" || this.theme === "dark") return;
    this.#store.complain(`This playground's theme was refused: unknown "${this.theme}"; choose from light, dark.`);
    this.theme = undefined;
  }

  protected override update(changed: PropertyValues): void {
    if (this.#store) addLateStyles();
    keepingFocus(this.shadowRoot as ShadowRoot, () => super.update(changed));
  }

  get #dark(): boolean {
    return this.theme === "dark" || (this.theme !== "light" && this.#prefersDark.matches);
  }

  get #context(): Context | undefined {
    const store = this.#store;
    if (!store) return undefined;
    if (this.#palette?.dark !== this.#dark) this.#palette = readPalette(this, this.#dark);
    return {
      store,
      state: store.state,
      catalog: store.runtime.catalog,
      palette: this.#palette,
      address: this.#address,
      root: this.shadowRoot as Context["root"],
      toggleTheme: () => {
        this.theme = this.#dark ? "light" : "dark";
        rememberTheme(this.theme);
      },
    };
  }

  protected override render(): unknown {
    if (this.#failure) return html`<p class="notice error" role="alert">${this.#failure}</p>`;
    const context = this.#context;
    return context ? app(context) : html`<p class="loading">Loading the playground…</p>`;
  }
}
