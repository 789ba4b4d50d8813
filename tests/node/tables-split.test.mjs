import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readTable } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, range } from "./support.mjs";

const csv = (header, count, row) => [header, ...range(count).map(row)].join("\n");
const noise = (at) => Math.sin(at * 12.9898).toFixed(4);
const twice = (count) =>
  csv("a,b,coin", 2 * count, (at) => [noise(at % count), noise((at % count) + 0.5), (at % count) % 2]);

/** The first input of the rows in each part. */
const partsOf = (experiment) =>
  after(0, experiment, (trainer) => {
    const plane = trainer.plane();
    const [train, tested] = [plane.train, plane.test].map(({ points }) => points.map(([first]) => first));
    // The plane has no validation rows, so they are those that remain.
    const rest = experiment.data.inputs.map(([first]) => first);
    for (const first of [...train, ...tested]) rest.splice(rest.indexOf(first), 1);
    return [train, rest, tested];
  });

function assertApart(parts) {
  const distinct = (rows) => new Set(rows).size;
  assert.equal(
    parts.reduce((sum, part) => sum + distinct(part), 0),
    distinct(parts.flat()),
  );
}

test("copies are noted and grouped, unless the inputs have so few values that rows repeat by nature", async () => {
  const { data, decisions } = await readTable(twice(30));
  assert.equal(data.groupCopies, true);
  assert.match(decisions.join(), /30 rows are copies of another/);
  assert.equal((await readTable(csv("a,coin", 60, (at) => [noise(at % 30), at % 2]))).data.groupCopies, true);
  for (const row of [(at) => [at % 2, (at >> 1) % 2, (at ^ (at >> 1)) % 2], (at) => [noise(at), at % 3, at % 2]]) {
    assert.equal((await readTable(csv("a,b,y", 60, row))).data.groupCopies, undefined);
  }
});

test("copies stay together for any seed and shares, and no part that is asked for is empty", async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 3, maxLength: 40 });
  const share = fc.constantFrom(0, 0.05, 0.2, 0.33, 0.4);
  const property = fc.asyncProperty(
    sizes,
    fc.nat(),
    share,
    share,
    fc.boolean(),
    async (groups, seed, testFraction, validationFraction, classes) => {
      const inputs = groups.flatMap((size, at) => range(size).map(() => [at]));
      const targets = inputs.map(([at]) => (classes ? at % 3 : at / 7));
      const data = { kind: "table", inputs, targets, testFraction, validationFraction, groupCopies: true };
      const parts = await partsOf({ data, seed });
      assertApart(parts);
      assert.ok(parts[0].length > 0);
      for (const [part, fraction] of [
        [parts[1], validationFraction],
        [parts[2], testFraction],
      ]) {
        const wanted = Math.round(inputs.length * fraction);
        assert.equal(part.length > 0, wanted > 0);
        assert.ok(part.length <= Math.max(wanted, 6) && (groups.length < 20 || part.length > wanted - 6));
      }
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test("a table without the key keeps the split that it always had", async () => {
  const inputs = range(20).map((at) => [at % 10]);
  const [, , tested] = await partsOf({ data: { kind: "table", inputs, targets: inputs.map(([at]) => at % 2) } });
  assert.deepEqual(tested, [4, 9, 0, 5]);
});

const PARTS = ["train", "Train", "val", "test", "training"];
const OWN_SPLIT = csv("a,set,y", 20, (at) => [at + 0.5, PARTS[at % 5], at === 0 ? "" : at % 2]);

test("a column of train, validation and test is the split, unless it is given a role", async () => {
  const { data, decisions, columns } = await readTable(OWN_SPLIT);
  const [, validation, tested] = await partsOf({ data, seed: 7 });
  assert.deepEqual(
    [validation, tested],
    [
      [2.5, 7.5, 12.5, 17.5],
      [3.5, 8.5, 13.5, 18.5],
    ],
  );
  assert.match(decisions.join(), /split as "set" says: 11 for training, 4 for validation and 4 for testing/);
  assert.equal(columns[1].marksSplit, true);
  assert.equal((await readTable(OWN_SPLIT, { roles: { set: "ignored" } })).data.split, undefined);
  assert.equal((await readTable(OWN_SPLIT.replace(/train\w*/gi, "test"))).data.split, undefined);
});

test("a file's own split is kept though it parts copies, with a warning", async () => {
  const text = csv("a,b,split,y", 30, (at) => [
    noise(at % 28),
    noise((at % 28) + 40),
    at < 24 ? "train" : "test",
    at % 2,
  ]);
  assert.match((await readTable(text)).decisions.join(), /puts 2 rows in another part than an earlier copy/);
});

test("the command follows a file's split, and tests no copy of a row that was trained on", async (t) => {
  const { run, read } = workspace(t, {
    "own.csv": OWN_SPLIT,
    "few.csv": twice(20),
    "more.csv": twice(20) + twice(60).replace("a,b,coin", ""),
    "start.json": { data: { testFraction: 0.5 } },
  });
  const train = async (...args) => {
    await run("train", ...args, "--epochs", "1", "--out", `${args.at(-1)}.json`);
    return JSON.parse(read(`${args.at(-1)}.json`));
  };
  assert.deepEqual(
    (await train("start.json", "--data", "own.csv")).data.split,
    (await readTable(OWN_SPLIT)).data.split,
  );
  const [trainedOn] = await partsOf(await train("--data", "few.csv"));
  const parts = await partsOf(await train("few.csv.json", "--data", "more.csv"));
  assertApart(parts);
  assert.ok(parts[2].length >= 28 && parts[2].every((row) => !trainedOn.includes(row)));
});
