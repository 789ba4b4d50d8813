import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { compare, vary, writeLink } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { engine } from "./page/tab.mjs";
import { assertClose, range, XOR } from "./support.mjs";

/** A table whose targets follow from its rows. `random` is seeded, from −1 to 1. */
function tableOf(rows, columns, task, targetOf) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return (2 * state) / 2147483647 - 1;
  };
  const inputs = range(rows).map(() => range(columns).map(random));
  return { kind: "table", task, inputs, targets: inputs.map((row) => targetOf(row, random)) };
}

const named = (changes) => Object.entries(changes).map(([name, change]) => ({ name, change }));
const columnOf = ({ table }, name) => table.columns.find((column) => column.name === name);
const textsOf = (result, name) => columnOf(result, name).cells.map(({ text }) => text);

function assertNoWinner({ verdict }, why) {
  assert.deepEqual([verdict.clear, verdict.best], [false, null], verdict.sentence);
  assert.match(verdict.sentence, why);
}

/** The result of runs that never were: `endings` has a list for each variant, and null for a run that is not done. */
function judged(endings, base = {}) {
  const variants = Object.keys(endings).map((name) => ({ name }));
  const lists = Object.values(endings);
  const comparison = engine.createComparison({ base, variants, seeds: lists[0].length, epochs: 5000 });
  const losses = comparison.summary().variants[0].loss.map(() => 1);
  for (const [index, list] of lists.entries()) {
    for (const [seed, ending] of list.entries()) {
      if (!ending) continue;
      const { skill = 0.5, ...given } = ending;
      const usual = { epoch: 5000, status: "training", trainLoss: 1, testLoss: 1, trainAccuracy: 1, testAccuracy: 1 };
      const metrics = { ...usual, validationLoss: null, validationAccuracy: null, ...given };
      const run = seed * lists.length + index;
      comparison.add({ run, metrics, losses, testLosses: losses, errors: [0, 0], skill });
    }
  }
  const result = comparison.summary();
  comparison.dispose();
  return result;
}
const times = (count, ending) => range(count).map(() => ending);
const convergedAt = (epoch) => ({ status: "converged", epoch });
const WITH_GOAL = { goal: { testAccuracy: 0.9 } };

const NOISY = {
  data: tableOf(200, 8, "classification", (row, random) => Number(row[0] + 0.9 * random() > 0)),
  layers: [{ units: 32, activation: "relu" }],
};

test("zeros do not win by being unsure, on a table where the others are overconfident", async () => {
  const { variants } = await vary(NOISY, [{ name: "init" }]);
  const result = await compare({ base: NOISY, variants, seeds: 14, epochs: 150 });
  const lowest = result.variants.toSorted((a, b) => a.final.testLoss.median - b.final.testLoss.median)[0];
  assert.equal(lowest.name, "Zeros");
  assert.notEqual(result.verdict.best, "Zeros");
  assert.equal(result.verdict.measure, "testAccuracy");
  assert.match(result.verdict.sentence, /Loss and accuracy disagree: Zeros has .* no better than guessing\.$/);
  assert.deepEqual(
    result.variants.filter(({ guesses }) => guesses),
    [lowest],
  );
});

test("always answering the common class does not win a goal that it meets", async () => {
  const data = tableOf(400, 2, "classification", ([x]) => Number(x > 0.9));
  const variants = named({ zeros: { init: { kind: "zeros" } }, still: { optimizer: { learningRate: 0 } } });
  const result = await compare({ base: { data, ...WITH_GOAL }, variants, seeds: 30, epochs: 5 });
  assert.equal(result.variants[0].converged.share, 1);
  assert.notEqual(result.verdict.best, "zeros");
  assert.match(result.verdict.sentence, /guessing/);
});

test("on pure noise nothing wins", async () => {
  const data = tableOf(100, 4, "regression", (_, random) => random());
  const variants = named({ small: { layers: [] }, large: { layers: [{ units: 32 }] } });
  assertNoWinner(await compare({ base: { data }, variants, seeds: 10, epochs: 100 }), /no variant .* guessing/);
});

test("when loss and accuracy clearly disagree, the sentence gives both and names no winner", () => {
  const careful = times(20, { testLoss: 0.5, testAccuracy: 0.7 });
  const result = judged({ careful, bold: times(20, { testLoss: 0.9, testAccuracy: 0.8 }) });
  assertNoWinner(result, /careful has a lower .*0\.500 against 0\.900.* disagree: bold has .*80% against 70%/);
  const unsteady = range(20).map((seed) => ({ testLoss: 0.9, testAccuracy: seed < 12 ? 0.8 : 0.6 }));
  const { verdict } = judged({ careful, unsteady });
  assert.equal(verdict.best, "careful");
  assert.match(verdict.sentence, /disagree: unsteady has .*80% against 70%\), though not clearly\.$/);
});

test("squared error and half of it are compared by their error in the user's units", async () => {
  const base = { data: tableOf(100, 2, "regression", ([x, y], random) => 1000 * (x + y + 0.1 * random())) };
  const sgd = (loss, learningRate) => ({ loss, optimizer: { kind: "sgd", learningRate } });
  const plan = { base, seeds: 12, epochs: 20 };
  const twins = await compare({ ...plan, variants: named({ whole: sgd("mse", 0.01), half: sgd("half_mse", 0.02) }) });
  assertNoWinner(twins, /no clear difference in test error/);
  const [whole, half] = twins.variants;
  assertClose(half.testError, whole.testError, 1e-6);
  assert.ok(whole.testError.median > 50 && whole.testError.median < 200, "the noise alone gives 58");
  const slow = await compare({ ...plan, variants: named({ whole: sgd("mse", 0.01), half: sgd("half_mse", 0.001) }) });
  assert.deepEqual([slow.verdict.best, slow.verdict.measure], ["whole", "testError"]);
  const raw = { data: { kind: "table", standardize: false } };
  assert.equal((await compare({ ...plan, variants: named({ scaled: {}, raw }) })).verdict.measure, "testError");
});

const OUTPUTS = named({ sigmoid: { output: { activation: "sigmoid" } }, tanh: { output: { activation: "tanh" } } });

test("targets of 0 and 1 are compared with those of ±1 by accuracy", async () => {
  const base = { loss: "mse", data: { noise: 0.3, count: 200 } };
  const result = await compare({ base, variants: OUTPUTS, seeds: 12, epochs: 50 });
  assert.doesNotMatch(result.verdict.sentence, /lower median test loss/);
  assert.deepEqual([result.verdict.measure, columnOf(result, "testLoss")], ["testAccuracy", undefined]);
});

test("a loss with class weights is not ranked against one without", async () => {
  const { variants } = await vary({}, [{ name: "classWeights" }]);
  assert.equal((await compare({ variants, seeds: 8, epochs: 5 })).verdict.measure, "testAccuracy");
});

test("a run that stops early is ranked by the weights that it kept, and is neither converged nor diverged", async () => {
  const { variants } = await vary(NOISY, [{ name: "earlyStopping" }]);
  const result = await compare({ base: NOISY, variants, seeds: 12, epochs: 200 });
  const { runs, converged, diverged } = result.variants[1];
  assert.deepEqual([runs[0].status, converged.share, diverged], ["stopped", 0, 0]);
  assert.match(
    result.verdict.sentence,
    /^Within 200 epochs, over 12 seeds, “Early stopping” has a lower median test loss/,
  );
});

const LOSSES = named({ whole: { loss: "mse" }, half: { loss: "half_mse" } });
for (const [what, base, variants, why] of [
  ["a loss goal read in two losses", { goal: { trainLoss: 0.02 } }, LOSSES, /the goal is a loss/],
  ["a loss goal read on two kinds of target", { loss: "mse", goal: { trainLoss: 0.02 } }, OUTPUTS, /goal is a loss/],
  [
    "test rows beside none",
    { data: { noise: 0.4 } },
    named({ a: {}, b: { data: { testFraction: 0 } } }),
    /b has no test/,
  ],
  ["a goal beside none", {}, named({ a: {}, b: { goal: { trainLoss: 0.3 } } }), /same goal/],
  ["two goals", {}, named({ a: { goal: { trainLoss: 0.01 } }, b: { goal: { trainLoss: 0.3 } } }), /same goal/],
  ["a goal set later", {}, named({ a: {}, b: { changes: [{ epoch: 1, change: WITH_GOAL }] } }), /same goal/],
  ["classes beside numbers", {}, named({ a: {}, b: { data: { kind: "plane" } } }), /classes/],
]) {
  test(`no winner is named for ${what}`, async () => {
    const result = await compare({ base, variants, seeds: 12, epochs: 40 });
    assertNoWinner(result, why);
    assert.equal(result.verdict.measure, null);
  });
}

test("when every run diverges, the sentence says that", async () => {
  const rates = [50, 100].map((learningRate) => ({ change: { optimizer: { kind: "sgd", learningRate } } }));
  const result = await compare({ base: { data: { kind: "plane" } }, variants: rates, seeds: 10, epochs: 30 });
  assertNoWinner(result, /, every run diverged\.$/);
});

test("the epochs that are quoted are the table's, and unlike shares are not called alike", () => {
  const slow = [...range(6).map((at) => convergedAt(1600 + 10 * at)), ...times(4, {})];
  const { verdict, variants } = judged({ quick: times(10, convergedAt(790)), slow }, WITH_GOAL);
  assert.equal(variants[1].medianEpochs, 1625);
  assert.match(verdict.sentence, /sooner than slow \(790 epochs against 1,625; /);
  assert.match(verdict.sentence, /100% of the seeds against 60%.* too few/);
  assert.equal(verdict.measure, "epochs");
});

test("two numbers that decide are printed so that they differ, or else decide nothing", () => {
  const withLosses = (a, b) => judged({ a: times(20, { testLoss: a }), b: times(20, { testLoss: b }) });
  const close = withLosses(0.6951, 0.6954);
  assert.match(close.verdict.sentence, /\(0\.6951 against 0\.6954;/);
  assert.deepEqual(textsOf(close, "testLoss"), ["0.6951", "0.6954"]);
  assertNoWinner(withLosses(0.695101, 0.695102), /no clear difference/);
});

test("the cells of a heat map are ranked, so that one wild cell leaves the others apart", () => {
  const losses = { a: 0.1, b: 0.11, c: 0.12, d: 1e30 };
  const endings = Object.entries(losses).map(([name, testLoss]) => [name, times(20, { testLoss })]);
  const result = judged({ ...Object.fromEntries(endings), e: times(20, { status: "diverged" }) });
  assert.deepEqual(
    columnOf(result, result.verdict.measure).cells.map(({ text, merit }) => [text, merit]),
    [
      ["0.100", 1],
      ["0.110", 0.75],
      ["0.120", 0.5],
      ["1.0e30", 0.25],
      ["diverged", 0],
    ],
  );
});

test("after a cancel each row has its own count", () => {
  const result = judged({ a: times(12, { testLoss: 0.1 }), b: [...times(11, {}), null] });
  assert.deepEqual(textsOf(result, "seeds"), ["12", "11"]);
  assert.match(result.verdict.sentence, /over 11 to 12 seeds/);
  assert.equal(columnOf(judged({ a: [{}], b: [{}] }), "seeds"), undefined);
});

test("empty and repeated names are refused, but an old link that has them still opens", async (t) => {
  const plan = (...names) => ({ variants: names.map((name) => ({ name })), seeds: 1, epochs: 1 });
  for (const names of [
    ["a", ""],
    ["a", " \t"],
    ["a", "a"],
    ["a", " a "],
  ]) {
    await assert.rejects(compare(plan(...names)), { path: "variants[1].name" });
  }
  const namesIn = ({ variants }) => variants.map(({ name }) => name);
  assert.deepEqual(namesIn(await compare(plan(undefined, "Variant 1"))), ["Variant 2", "Variant 1"]);
  const link = await writeLink({ compare: plan("a", "a", "", "a (2)") });
  assert.deepEqual(namesIn(await workspace(t).json("compare", link)), ["a", "a (3)", "Variant 3", "a (2)"]);
});

const NUMBER = /\d[\d,]*(?:\.\d+)?(?:e−?\d+)?%?/g;
const numbersIn = (text) => (text.match(NUMBER) ?? []).map((number) => number.replace(/,$/, ""));
const readNumber = (text) => Number(text.replace(/[,%]/g, "").replace("−", "-")) / (text.endsWith("%") ? 100 : 1);

/** Variants that differ by a little or a lot, on seeds that differ too, with some runs diverged or not done. */
const invented = fc.record({
  hasGoal: fc.boolean(),
  seeds: fc.constantFrom(3, 12, 30, 30),
  noise: fc.array(fc.nat(999), { minLength: 97, maxLength: 97 }),
  unfinished: fc.nat(2),
  variants: fc.array(
    fc.record({
      loss: fc.constantFrom(2e-5, 0.03125, 0.6951, 0.6954, 0.7, 9.9996, 1234.5, 3e7),
      accuracy: fc.constantFrom(0.004, 0.5, 0.625, 0.951, 0.954, 0.9996),
      epochs: fc.integer({ min: 1, max: 4000 }),
      converges: fc.constantFrom(0, 0.6, 0.9, 1, 1),
      diverges: fc.constantFrom(0, 0, 0, 0.2, 1),
      skill: fc.constantFrom(0, 0.5, 0.5, 0.5),
      spread: fc.constantFrom(0, 1e-4, 0.3),
    }),
    { minLength: 2, maxLength: 6 },
  ),
});

test("each number in the sentence is in the table, in the row of a variant that it is about", () => {
  const seen = new Set();
  const property = fc.property(invented, ({ hasGoal, seeds, noise, unfinished, variants }) => {
    let drawn = 0;
    const draw = () => noise[drawn++ % noise.length] / 1000;
    const endingOf = ({ loss, accuracy, epochs, converges, diverges, skill, spread }) => {
      if (draw() < diverges) return { status: "diverged" };
      const scores = { skill, testLoss: loss * (1 + spread * draw()), testAccuracy: accuracy * (1 - spread * draw()) };
      return {
        ...scores,
        ...(hasGoal && draw() < converges && convergedAt(epochs + Math.round(900 * spread * draw()))),
      };
    };
    const endings = variants.map((variant, index) => [
      `v${"ABCDEF"[index]}`,
      range(seeds).map((seed) => (index > 0 && seed >= seeds - unfinished ? null : endingOf(variant))),
    ]);
    const result = judged(Object.fromEntries(endings), hasGoal ? WITH_GOAL : {});
    const { sentence, best, measure } = result.verdict;
    const rows = result.variants.flatMap(({ name }, row) => (sentence.includes(name) ? [row] : []));
    const cells = result.table.columns.flatMap(({ cells: all }) => rows.map((row) => all[row].text));
    const inTable = new Set([result.table.caption, ...cells].flatMap(numbersIn));
    for (const number of numbersIn(sentence)) assert.ok(inTable.has(number), `${number} in: ${sentence}`);
    for (const [, ours, theirs] of sentence.matchAll(/\((\S+)(?: epochs?)? against ([^\s;)]+)/g))
      assert.notEqual(ours, theirs, sentence);
    assert.doesNotMatch(sentence, /equal|about as|the same|alike/);
    assert.ok(!result.variants.find(({ name }) => name === best)?.guesses, sentence);

    // The table in its turn holds the result's own numbers.
    for (const [row, { final, converged, medianEpochs }] of result.variants.entries()) {
      const { testLoss, testAccuracy } = final;
      const own = {
        converged: converged.share,
        epochs: medianEpochs,
        testLoss: testLoss.median,
        testAccuracy: testAccuracy.median,
      };
      for (const [name, value] of Object.entries(own)) {
        const text = columnOf(result, name)?.cells[row].text;
        if (text === undefined || value === null) continue;
        const allowed = { epochs: 0.5, testLoss: 0.05 * value }[name] ?? 0.01;
        assert.ok(Math.abs(readNumber(text) - value) <= allowed, `${name}: ${text} for ${value}`);
      }
    }
    if (best) seen.add(measure);
    for (const word of ["disagree", "guessing", "no clear", "diverge", "others"])
      if (sentence.includes(word)) seen.add(word);
  });
  fc.assert(property, { seed: 14, numRuns: 400 });
  assert.equal(seen.size, 9, `every kind of sentence came up: ${[...seen]}`);
});

test("the command prints the same table as the verdict quotes", async (t) => {
  const { variants } = await vary(XOR, [{ name: "activation", levels: ["sigmoid", "tanh"] }]);
  const { run } = workspace(t, { "xor.json": { base: XOR, variants, seeds: 25, epochs: 1000 } });
  const [caption, table, sentence] = (await run("compare", "xor.json")).stdout.split("\n\n");
  assert.match(sentence, /against/);
  for (const number of numbersIn(sentence)) assert.ok(numbersIn(`${caption} ${table}`).includes(number), number);
});
