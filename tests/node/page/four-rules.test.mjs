// Random sequences of what a student does, under random locks, with the four rules of state (docs/architecture.md)
// asserted after every step. A new action of the page belongs among the ACTIONS.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { settings } from "./controls.mjs";
import { catalog, engine, page, Tab } from "./tab.mjs";

const SEQUENCES = Number(process.env.SEQUENCES ?? 2000);
const SEED = Number(process.env.SEED ?? 1);

/** The experiment as the controls show it. */
const onScreen = ({ state }) => ({ ...state.experiment, ...state.settings });
const valuesOf = (experiment) => Object.fromEntries(settings.map(({ name, read }) => [name, read(experiment)]));

/** What a trainer of its own makes of an experiment by an epoch. */
function replayed(experiment, epoch) {
  const trainer = engine.createTrainer(experiment);
  trainer.train(epoch);
  const result = { metrics: trainer.metrics(), saved: trainer.save() };
  trainer.dispose();
  return result;
}

/** The settings, and the weights if they were set by hand and not trained since. */
async function seenIn(tab) {
  const { epoch } = tab.store.run;
  const isSet = tab.state.experiment.changes?.some((made) => made.epoch === epoch && made.change.weights);
  // A run that they made diverge shows its last finite weights instead.
  const isOnShow = isSet && tab.metrics.status !== "diverged";
  return { values: valuesOf(onScreen(tab)), weights: isOnShow ? (await tab.saved()).weights : undefined };
}

async function assertShows(tab, { values, weights }) {
  assert.deepEqual(valuesOf(onScreen(tab)), values, "rule 1: the settings");
  if (weights) assert.deepEqual((await tab.saved()).weights, weights, "rule 1: the weights set by hand");
}

async function assertRules(model, tab) {
  const { experiment, curve } = tab.state;
  const { contest } = tab;
  const shown = onScreen(tab);
  const { metrics, saved } = replayed(experiment, tab.store.run.epoch);
  assert.deepEqual([tab.metrics, await tab.saved()], [metrics, saved], "rule 1: the run on show is its recipe's");
  assert.deepEqual(valuesOf(shown), valuesOf(saved), "rule 1: the controls show what the run uses");
  if (model.challenge) assert.ok(!experiment.changes?.some(({ epoch }) => epoch > 0), "rule 1: it is what is graded");

  const { teacher } = model;
  const isFixed = (control) => tab.state.locked.has(control) || tab.state.hidden.has(control);
  for (const { name, control, read, occasion, suits, layer } of settings.filter(({ control }) => isFixed(control))) {
    // A layer beyond the teacher's is like the teacher's last.
    const like = { ...teacher, layers: [0, 1, 2].map((at) => teacher.layers[at] ?? teacher.layers.at(-1)) };
    const given = layer === undefined ? teacher : like;
    // A challenge sets the goal itself, and leaves it out where an answer cannot measure it.
    if (name === "goal" && model.challenge) continue;
    if (occasion(given) === undefined || occasion(given) !== occasion(shown) || !suits(read(given), shown)) continue;
    assert.deepEqual(read(shown), read(given), `rule 2: ${name} of ${control}`);
  }
  if (isFixed("ownData")) assert.notEqual(shown.data.kind, "table", "rule 2: the data");
  if (model.challenge) {
    const [locks] = engine.ask("grade", { challenge: model.challenge, answer: experiment, runs: [] }).conditions;
    assert.equal(locks.result, "", "rule 2: the page and the grader agree");
  }

  const last = curve.at(-1);
  const figures = ({ status: _, ...rest }) => rest;
  const end = last.epoch === metrics.epoch ? metrics : replayed(experiment, last.epoch).metrics;
  assert.deepEqual(figures(last), figures(end), "rule 4: the curve is this run's");
  if (teacher.weights && isDeepStrictEqual(experiment.weights, teacher.weights) && !isFixed("weights")) {
    const madeFor = ({ data, seed, features }) => ({ data, seed, features });
    assert.deepEqual(madeFor(experiment), madeFor(teacher), "rule 4: trained weights stay with their data");
  }
  if (contest) assert.deepEqual(valuesOf(contest.spec.base), model.base, "rule 4: a comparison keeps its base");
}

const isFree = ({ state }, control) => !state.locked.has(control) && !state.hidden.has(control);
const canUse = (tab, { control, occasion, isAlwaysOffered }) =>
  isFree(tab, control) && (isAlwaysOffered || occasion(onScreen(tab)) !== undefined);

/** Uses a control, and returns whether the value was taken. */
async function use(tab, setting, value) {
  const before = onScreen(tab);
  // A menu cannot be set to what it shows, and only a remedy asks for the starting weights that way.
  if (setting.name === "init" && isDeepStrictEqual(before.init, value)) return false;
  const { epoch } = tab.store.run;
  const hadWeights = before.weights || before.changes?.some((made) => made.epoch <= epoch && made.change.weights);
  tab.store.dismiss();
  await tab.edit(setting.change(value, before));
  const after = onScreen(tab);
  const { notice } = tab.state;
  if (notice?.kind === "error") {
    assert.deepEqual([after, tab.store.run.epoch], [before, epoch], "rule 3: a refusal loses nothing");
    return false;
  }
  if (setting.name !== "ownData") assert.deepEqual(setting.read(after), value, "rule 1: the choice is in force");
  for (const other of settings.filter((one) => one !== setting && !tab.state.hidden.has(one.control))) {
    const [was, is] = [other.read(before), other.read(after)];
    const isAlike = other.occasion(before) !== undefined && other.occasion(before) === other.occasion(after);
    // What suits only now may be an earlier choice that has come back.
    const mayReturn = !other.suits(is, before);
    const isChallenges = other.name === "goal" && tab.state.task;
    if (isAlike && !mayReturn && !isChallenges && !isDeepStrictEqual(was, is)) {
      assert.ok(notice && !other.suits(was, after), `rule 3: ${setting.name} changed ${other.name}`);
    }
  }
  const hasWeights = after.weights || after.changes?.some(({ change }) => change.weights);
  if (hadWeights && !hasWeights && !tab.state.hidden.has("weights"))
    assert.match(notice?.text ?? "", /weights/, "rule 3");
  return true;
}

/** An action that is no change leaves the experiment alone. */
async function leavingAlone(tab, act) {
  // A challenge opens weights that were set by hand as its starting weights, which is the same run.
  const recipe = ({ task, experiment }) => (task ? engine.handOut(experiment) : experiment);
  const before = recipe(tab.state);
  await act();
  await tab.settled();
  assert.deepEqual(recipe(tab.state), before, "rule 3: the experiment stays");
}

const pick = (list, number) => list[number % list.length];
const COMPARE = { variants: [{ name: "As it is" }, { name: "Slower", change: { batchSize: 2 } }], seeds: 2, epochs: 2 };

/** Each takes the model, the tab and two random numbers. */
const ACTIONS = {
  async change(_, tab, which, value) {
    const setting = pick(settings, which);
    if (canUse(tab, setting)) await use(tab, setting, pick(setting.values, value));
  },
  async changeAndTakeBack(model, tab, which, value) {
    const setting = pick(settings, which);
    const before = await seenIn(tab);
    const old = before.values[setting.name];
    const isSet = old !== undefined && setting.occasion(onScreen(tab)) !== undefined;
    if (!canUse(tab, setting) || !isSet || !(await use(tab, setting, pick(setting.values, value)))) return;
    noteEntry(model, tab);
    await use(tab, setting, old);
    await assertShows(tab, before);
  },
  async openTableAndLeave(model, tab, which) {
    const { data } = onScreen(tab);
    if (!isFree(tab, "ownData") || !isFree(tab, "dataset") || data.kind === "table") return;
    const { values } = await seenIn(tab);
    const choose = async (other) => {
      page.changeData(tab.store, { data: other });
      await tab.settled();
      noteEntry(model, tab);
    };
    await choose(pick(settings.find(({ name }) => name === "ownData").values, which));
    if (onScreen(tab).batchSize !== values.batchSize) assert.match(tab.state.notice.text, /Batch size/, "rule 3");
    await choose({ kind: data.kind, formula: data.formula });
    await assertShows(tab, { values });
  },
  /** The run of pictures is left before it starts, since it would take longer than all the rest of a sequence. */
  async visitDigits(model, tab) {
    const before = await seenIn(tab);
    const { data } = onScreen(tab);
    if (!isFree(tab, "dataset") || data.kind === "table") return;
    page.changeData(tab.store, { data: { kind: "digits" } });
    const visited = valuesOf({ ...onScreen(tab), features: [] });
    for (const name of ["layers", "optimizer", "learningRate", "l2"].filter((one) => !isFree(tab, one)))
      assert.deepEqual(visited[name], before.values[name], `rule 2: ${name} for pictures`);
    await tab.edit({ data: { kind: data.kind, formula: data.formula } });
    await assertShows(tab, before);
    // Back would start that run.
    tab.entries = [tab.entries[tab.at]];
    tab.at = 0;
    noteEntry(model, tab);
  },
  async forceLocked(_, tab, which, value) {
    const setting = pick(settings, which);
    if (setting.occasion(onScreen(tab)) !== undefined)
      await tab.edit(setting.change(pick(setting.values, value), onScreen(tab)));
  },
  async edit(_, tab, value) {
    if (isFree(tab, "weights")) await tab.setWeight(pick([0.5, -2, 1e38], value));
  },
  async dragOnLandscape(_, tab, value) {
    const { store } = tab;
    const to = [pick([0.5, -2], value), 0.25];
    const drag = async () => {
      page.moveDot(store, [1, 1], true);
      page.moveDot(store, to, true);
      page.moveDot(store, to);
      await tab.settled();
    };
    await tab.settled();
    const { axes } = page.viewOf(store);
    if (axes === "path" || !isFree(tab, "weights")) return leavingAlone(tab, drag);
    await drag();
    const { here } = await store.run.ask(async (run) => run.reports.landscape({ axes, side: 2 }));
    if (tab.metrics.status !== "diverged") assert.deepEqual([here.x, here.y], to, "the network follows the dot");
  },
  async lookAtLandscape(_, tab, which) {
    const { store } = tab;
    await leavingAlone(tab, async () => {
      const { metrics } = tab;
      store.showTools(["landscape"]);
      if (which % 3 === 0) page.showWholeNetwork(store);
      else page.pickOnDiagram(store, { column: 1, unit: 0 });
      if (which % 3 === 1) page.setRaceRate(store, 3);
      const request = { ...page.viewOf(store), side: 2, work: 1e6 };
      await store.run
        .ask(async (run) => run.reports.landscape(request))
        .catch((error) => assert.match(error.message, /no path yet/));
      assert.deepEqual((await store.run.ask(async (run) => run.frame({}))).metrics, metrics, "rule 3: the run stays");
    });
  },
  async play(_, tab, epochs) {
    const play = () => tab.playTo(tab.store.run.epoch + 1 + (epochs % 8));
    await (tab.metrics.status === "training" ? leavingAlone(tab, play) : play());
  },
  step: (_, tab, count) => leavingAlone(tab, () => tab.steps(1 + (count % 3))),
  rewind: (_, tab, epoch) => leavingAlone(tab, () => tab.seek(epoch % (tab.state.curve.at(-1).epoch + 1))),
  async changeWhileRewinding(model, tab, epoch, value) {
    tab.store.run.seek(epoch % (tab.state.curve.at(-1).epoch + 1));
    noteEntry(model, tab);
    await tab.edit({ optimizer: { learningRate: pick([0.01, 0.3], value) } });
  },
  look: (_, tab, open) => leavingAlone(tab, () => tab.store.showTools(open % 2 ? ["unit"] : [])),
  async reset(_, tab) {
    const { values } = await seenIn(tab);
    await tab.store.run.reset();
    await assertShows(tab, { values });
  },
  async undo(_, tab) {
    tab.state.notice?.action?.act();
  },
  async remedy(_, tab, which) {
    const findings = await tab.store.run.ask(async (run) => run.diagnose());
    const remedies = findings.flatMap((finding) => page.allowedRemedies(tab.store, finding));
    if (remedies.length > 0) page.applyRemedy(tab.store, pick(remedies, which));
    await tab.store.run.pause();
  },
  async reload(_, tab) {
    const seen = await seenIn(tab);
    await leavingAlone(tab, () => tab.reload());
    await assertShows(tab, seen);
  },
  async back(model, tab) {
    if (tab.at === 0) return;
    await tab.back();
    const { values, base } = model.entries[tab.at];
    await assertShows(tab, { values });
    if (tab.state.view === "compare") model.base = base;
  },
  async shareAndReopen(_, tab) {
    const seen = await seenIn(tab);
    tab.entries = [{ hash: await tab.share(), state: null }];
    tab.at = 0;
    await tab.reload();
    await assertShows(tab, seen);
  },
  async leaveAndResume(model, tab) {
    const seen = await seenIn(tab);
    const work = new page.Work(tab.events, tab.store, model.teacher);
    const report = new Promise((resolve) => work.onReport(resolve));
    tab.events.dispatchEvent(new Event("change"));
    const { link } = await report;
    tab.entries = [{ hash: model.exercise, state: null }];
    tab.at = 0;
    await tab.reload();
    await new page.Work(tab.events, tab.store).restore(link);
    await tab.settled();
    assert.equal(tab.state.notice, undefined);
    await assertShows(tab, seen);
    tab.store.navigate({});
    model.entries[0] = { values: valuesOf(model.teacher) };
  },
  async compareAndOpenSeed(model, tab, run, epochs) {
    if (!tab.contest) model.base = valuesOf(onScreen(tab));
    tab.store.navigate(tab.contest ? tab.comparer.destination : { view: "compare", compare: COMPARE });
    await tab.settled();
    noteEntry(model, tab);
    tab.comparer.change({ epochs: 1 + (epochs % 3) });
    await tab.settled();
    noteEntry(model, tab);
    const record = pick(tab.contest.records, run);
    tab.comparer.open(record);
    await tab.settled();
    if (tab.state.view === "compare") tab.store.navigate({ view: "train" });
    else if (!model.challenge) assert.deepEqual(tab.metrics, record.metrics, "rule 4: it is that run");
  },
  async visitLesson(model, tab, step) {
    await leavingAlone(tab, async () => {
      const { view } = tab.state;
      tab.store.navigate({ view: "lessons", lesson: "xor" });
      await tab.settled();
      noteEntry(model, tab);
      const { at } = tab;
      tab.store.showStep(1 + (step % 6));
      await tab.settled();
      assert.match(tab.hash, new RegExp(`step=${1 + (step % 6)}`), "rule 1: the step is kept");
      assert.equal(tab.at, at);
      tab.store.navigate({ view, lesson: undefined, step: undefined });
    });
  },
  async pairAndOpenSide(model, tab, which, side) {
    const { values } = await seenIn(tab);
    await leavingAlone(tab, async () => {
      tab.store.navigate({ view: "pair" });
      await tab.settled();
      noteEntry(model, tab);
      tab.race.choose(pick(catalog.factors, which).name);
      await tab.settled();
      noteEntry(model, tab);
      await tab.race.step();
    });
    const { plan, runs } = tab.pair;
    if (plan) {
      assert.deepEqual(valuesOf(plan.base), values, "rule 4: a pair starts from the settings on show");
      for (const [at, { state }] of runs.entries()) {
        const { metrics } = state.shown.frame;
        assert.equal(state.experiment.seed, plan.base.seed);
        assert.deepEqual(metrics, replayed(plan.sides[at].experiment, metrics.epoch).metrics, "rule 4: each side");
      }
      tab.race.open(side % 2);
      await tab.settled();
      assert.equal(tab.state.view, "train", "rule 2: a side keeps what is fixed");
      if (!model.challenge) assert.deepEqual(tab.metrics, runs[side % 2].state.shown.frame.metrics, "rule 4");
    } else tab.store.navigate({ view: "train" });
  },
};

function noteEntry(model, tab) {
  model.entries[tab.at] = { values: valuesOf(onScreen(tab)), base: model.base };
}

const OFTEN = ["change", "change", "change", "changeAndTakeBack", "step", "edit"];
const command = fc
  .tuple(fc.constantFrom(...Object.keys(ACTIONS), ...OFTEN), fc.nat(999), fc.nat(99))
  .map(([name, a, b]) => ({
    check: () => true,
    async run(model, tab) {
      // The other actions are those of the Train view.
      if (tab.state.view !== "train") tab.store.navigate({ view: "train" });
      await tab.settled();
      noteEntry(model, tab);
      await ACTIONS[name](model, tab, a, b);
      await tab.settled();
      noteEntry(model, tab);
      await assertRules(model, tab);
    },
    toString: () => `${name}(${/change|force/.test(name) ? pick(settings, a).name : a}, ${b})`,
  }));

const CONTROLS = [...new Set(settings.map(({ control }) => control)), "weights", "units"];
const exercise = fc.record({
  choices: fc.array(fc.tuple(fc.nat(999), fc.nat(99)), { maxLength: 12 }),
  lock: fc.subarray(CONTROLS, { maxLength: 10 }),
  hide: fc.subarray(CONTROLS, { maxLength: 3 }),
  kind: fc.constantFrom("plain", "plain", "trained", "challenge"),
});

function teacherOf(choices) {
  let experiment = engine.complete({ data: { count: 12 }, layers: [{ units: 2 }] });
  for (const [which, value] of choices) {
    const setting = pick(settings, which);
    if (setting.occasion(experiment) === undefined) continue;
    try {
      experiment = engine.revise(experiment, setting.change(pick(setting.values, value), experiment));
    } catch (error) {
      if (error.path === undefined) throw error;
    }
  }
  return experiment;
}

async function begin({ choices, lock, hide, kind }) {
  let teacher = teacherOf(choices);
  if (kind === "trained") teacher = replayed(teacher, 2).saved;
  const allow = CONTROLS.filter((name) => !lock.includes(name));
  const challenge = kind === "challenge" && { experiment: teacher, allow, goal: { trainAccuracy: 1 }, epochs: 5 };
  if (challenge && ["plane", "sine"].includes(teacher.data.kind)) challenge.goal = { trainLoss: 0.01 };
  const exercise = await page.writeLink(challenge ? { challenge } : { experiment: teacher, lock, hide });
  const real = await Tab.open(exercise);
  assert.equal(real.state.notice, undefined);
  teacher = real.state.experiment;
  return { model: { teacher, challenge, exercise, entries: [] }, real };
}

test(`the four rules of state hold through ${SEQUENCES} sequences of actions`, async () => {
  const property = fc.asyncProperty(
    exercise,
    fc.commands([command], { maxCommands: 14, size: "max" }),
    async (given, commands) => {
      const { model, real } = await begin(given);
      try {
        await fc.asyncModelRun(() => ({ model, real }), commands);
      } finally {
        real.store.close();
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: SEQUENCES });
});
