// The page's state without a browser: the real store, address and worker code, with the worker in this thread and a
// stand-in for the browser's history.
import { readFileSync, rmSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const inRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const ENTRY = `
  export { Engine } from "./bindings/src/engine.ts";
  export { digitsOnDisk } from "./bindings/src/digits/source.ts";
  export { writeLink } from "./bindings/src/link.ts";
  export { Work } from "./web/hosts/work.ts";
  export { Address } from "./web/state/address.ts";
  export { changeData } from "./web/state/change-data.ts";
  export { Store } from "./web/state/store.ts";
  export * from "./web/features/compare/comparer.ts";
  export * from "./web/features/compare/state.ts";
  export * from "./web/features/diagnosis/explainer.ts";
  export * from "./web/features/diagnosis/remedies.ts";
  export * from "./web/features/diagnosis/state.ts";
  export * from "./web/features/landscape/state.ts";
  export * from "./web/features/pair/race.ts";
  export * from "./web/features/pair/state.ts";
  export * from "./web/features/share/draft.ts";`;

/** Every call takes a turn of the event loop, as a message does. */
const BRIDGE = `
  import { ComparisonJobs } from "../../../bindings/src/pool/jobs.ts";
  import { ExplainingJobs } from "./explaining.ts";
  import { Session } from "./session.ts";
  const turn = () => new Promise(setImmediate);
  export class Bridge {
    constructor(engine) { this.jobs = { run: new Session(engine), comparing: new ComparisonJobs(engine), explaining: new ExplainingJobs(engine), digits: { keep() {} } }; }
    async call(use) {
      await turn();
      if (this.closed) throw new Error("the worker was closed");
      const result = await use(this.jobs);
      await turn();
      return result;
    }
    close() { this.closed = true; }
  }`;

const STAND_INS = {
  "bridge.ts": BRIDGE,
  "yield.ts": "export const hearMessages = () => new Promise(setImmediate);",
  // The one engine reads the digits from disk.
  "side-files.ts": "export const loadSideFile = () => new Promise((done) => setImmediate(done, ''));",
};
const outfile = inRoot(`build/page-under-node/${process.pid}.mjs`);
await build({
  stdin: { contents: ENTRY, resolveDir: inRoot("") },
  bundle: true,
  format: "esm",
  outfile,
  plugins: [
    {
      name: "stand-ins",
      setup(bundler) {
        bundler.onResolve({ filter: /^built:loader$/ }, () => ({ path: inRoot("build/wasm/engine.cjs") }));
        bundler.onLoad({ filter: /(worker[\\/](bridge|yield)|state[\\/]side-files)\.ts$/ }, ({ path }) => ({
          contents: STAND_INS[path.split(/[\\/]/).at(-1)],
        }));
      },
    },
  ],
});
export const page = await import(pathToFileURL(outfile));
rmSync(outfile);
export const engine = await page.Engine.start(
  readFileSync(inRoot("build/wasm/engine.wasm")),
  page.digitsOnDisk(pathToFileURL(inRoot("dist/site/")).href),
);
export const catalog = engine.catalog();

const turn = () => new Promise(setImmediate);
Object.assign(globalThis, { window: globalThis, parent: globalThis });
Object.assign(globalThis, { requestAnimationFrame: setImmediate, cancelAnimationFrame: clearImmediate });
Object.defineProperty(globalThis, "navigator", { value: { hardwareConcurrency: 1 }, configurable: true });

/** A browser's tab with the playground in it. The one that was opened last has the address. */
export class Tab {
  entries = [];
  at = 0;
  writes = 0;

  static async open(setup = {}) {
    const tab = new Tab();
    tab.entries = [{ hash: typeof setup === "string" ? setup : await page.writeLink(setup), state: null }];
    await tab.reload();
    return tab;
  }

  async reload() {
    this.store?.close();
    const tab = this;
    const write =
      (isPush) =>
      (state, _, hash = tab.hash) => {
        tab.writes++;
        tab.at += isPush ? 1 : 0;
        tab.entries.splice(tab.at, isPush ? Number.POSITIVE_INFINITY : 1, { hash, state });
      };
    globalThis.location = {
      get hash() {
        return tab.hash === "#" ? "" : tab.hash;
      },
    };
    globalThis.history = {
      get state() {
        return tab.entries[tab.at].state;
      },
      pushState: write(true),
      replaceState: write(false),
    };
    const events = new EventTarget();
    Object.assign(this, { events, address: undefined });
    // The stand-in for the worker takes the engine where the real one takes its bytes.
    const runtime = { engine, catalog, wasm: engine };
    const emit = (event) => {
      this.address?.hear(event);
      this.comparer.follow();
      if (this.state.view === "pair" || this.pair) this.race.follow();
      events.dispatchEvent(new Event(event));
    };
    const questions = () => ({ picture: [{ side: 2, tileSide: 2, window: 1 }] });
    this.store = new page.Store(runtime, { emit, questions, tools: ["landscape", "unit", "layers"] });
    this.address = new page.Address(this.store);
    await this.address.read();
    this.store.setVisible(true);
    await this.settled();
  }

  get hash() {
    return this.entries[this.at].hash;
  }

  get state() {
    return this.store.state;
  }

  get comparer() {
    return page.comparerOf(this.store);
  }

  get contest() {
    return page.contestOf(this.state);
  }

  get race() {
    return page.raceOf(this.store);
  }

  get pair() {
    return page.standing.of(this.state);
  }

  get metrics() {
    return this.store.run.frame.metrics;
  }

  async settled() {
    await this.store.run.ready();
    await this.address.written;
    while (this.contest?.running) await turn();
    if (this.pair) await this.race.ready();
  }

  async edit(change) {
    this.store.edit(change);
    await this.settled();
  }

  async setWeight(value, place = { layer: 0, unit: 0, name: "w", input: 0 }) {
    this.store.editParameter({ ...place, value });
    await this.settled();
  }

  async steps(count) {
    for (let step = 0; step < count; step++) void this.store.run.step();
    await this.settled();
  }

  /** Presses Play, and Pause once the run has got this far or has ended. */
  async playTo(epoch) {
    this.store.run.setSpeed("turbo");
    await this.store.run.play();
    while (this.state.playing && this.store.run.epoch < epoch) await turn();
    await this.store.run.pause();
    await this.settled();
  }

  async seek(epoch) {
    this.store.run.seek(epoch);
    await this.settled();
  }

  async back() {
    this.at--;
    await this.address.read(true);
    await this.settled();
  }

  /** The run on show, as the worker has it: its settings and its weights. */
  saved() {
    return this.store.run.ask(async (run) => run.save());
  }

  /** The link that Share offers: the plain one, or an exercise with these choices. */
  async share(choices) {
    page.openDraft(this.store);
    if (choices) {
      page.customize(this.store);
      page.changeSetup(this.store, choices);
    }
    const link = await page.draftOf(this.state).linking;
    page.closeDraft(this.store);
    return link;
  }
}
