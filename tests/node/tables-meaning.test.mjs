import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer, readRows, readTable } from "mlp-playground";
import { range } from "./support.mjs";

const lines = (header, count, row) => [header, ...range(count).map(row)];
const csv = (header, count, row) => lines(header, count, row).join("\n");
const noise = (at) => Math.sin(at * 12.9898).toFixed(2);
const labelled = (labels, options) =>
  readTable(
    csv("x,kind", labels.length, (at) => [noise(at), labels[at]]),
    options,
  );
const times = (count, ...items) => range(count).flatMap(() => items);
const says = ({ decisions, notes }, pattern) => {
  assert.match(decisions.join("\n"), pattern);
  assert.deepEqual(notes.slice(-decisions.length), decisions);
};

test("a point that may separate thousands is refused, shown both ways, and settled by an option", async () => {
  for (const text of [
    "area\trent\n40\t480 €\n114\t1.388 €\n51\t642 €",
    "area\trent\n40\t48\n114\t1.388\n51\t64",
    "area,rent\n40,480\n114,1.388\n51,642",
    "area\trent\n40\t2.000 €\n114\t1.388 €\n51\t3.000 €",
  ]) {
    const error = await readTable(text).catch((caught) => caught);
    assert.match(error.message, /^decimal: line \d, column "rent": .* a decimal mark or a thousands separator/);
    assert.equal(error.columns[1].readAs[1], "1.388 or 1388");
    const { data, columns } = await readTable(text, { decimal: "," });
    assert.deepEqual([data.targets[1], columns[1].readAs[1], columns[0].readAs], [1388, "1388", undefined]);
  }
  const measured = await readTable("a\ty\n40\t2.125\n114\t1.388\n51\t3.000");
  assert.deepEqual([measured.data.targets, measured.columns[1].readAs], [[2.125, 1.388, 3], undefined]);
});

test("money is read in any common currency, and as accountants write it", async () => {
  const cells = ["$ -", "₹150", "$   (4.50)", "- €", "R$ 7", "12 ₽", "-$3"];
  const { data } = await readTable(csv("fee\ty", cells.length, (at) => `${cells[at]}\t${noise(at)}`));
  assert.deepEqual(data.inputs.flat(), [0, 150, -4.5, 0, 7, 12, -3]);
});

test("spellings are merged only where they are plainly slips, with a note, and either can be overruled", async () => {
  for (const [labels, classes, note] of [
    [times(4, "TT", "Tt", "tt"), ["TT", "Tt", "tt"], /"TT", "Tt", "tt" are kept apart/],
    [[...times(30, "AABB", "ccdd"), "AaBb"], ["AABB", "AaBb", "ccdd"], /kept apart/],
    [times(4, "K", "k", "Q"), ["K", "Q", "k"], /kept apart/],
    [[...times(30, "M", "F"), "m", "m"], ["F", "M"], /"M", "m" are merged/],
    [times(4, "Yes", "yes", "No", "no"), ["No", "Yes"], /are merged/],
    [times(4, ">50K", ">50K.", "low"), [">50K", "low"], /are merged/],
  ]) {
    const reading = await labelled(labels);
    assert.deepEqual(reading.classes, classes);
    says(reading, note);
    assert.equal((await labelled(labels, { spellings: "keep" })).classes.length, new Set(labels).size);
  }
  assert.deepEqual((await labelled(times(4, "K", "k", "Q"), { spellings: "merge" })).classes, ["K", "Q"]);
});

test("a new row's label is not taken for one of two that differ only in case", async () => {
  const { data } = await labelled(times(4, "TT", "Tt", "tt"), { target: "x" });
  assert.deepEqual(await readRows("kind\ntt\nTt", data), [
    [0, 0, 1],
    [0, 1, 0],
  ]);
  await assert.rejects(readRows("kind\ntT", data), /"tT" is new to the model/);
});

test("NA among codes and *** among ratings are labels, and elsewhere they and a full stop are gaps", async () => {
  const continents = await labelled(times(4, "NA", "EU", "OC"));
  assert.deepEqual([continents.classes, continents.columns[1].strayWord], [["EU", "NA", "OC"], "NA"]);
  says(continents, /"NA" is a value like the others/);
  assert.deepEqual((await labelled(times(4, "NA", "EU", "OC"), { missing: ["NA"] })).classes, ["EU", "OC"]);
  assert.deepEqual((await labelled(times(4, "*", "**", "***"))).classes, ["*", "**", "***"]);
  for (const gap of ["NA", ".", "***"]) {
    assert.deepEqual((await labelled(times(4, gap, "F", "M"))).classes, ["F", "M"]);
    assert.deepEqual((await labelled(times(4, gap, "NO", "YES"))).classes, ["NO", "YES"]);
  }
  assert.deepEqual((await labelled([1.5, "*****", 2.5, "...", 3.5])).data.targets, [1.5, 2.5, 3.5]);
});

test("a code that runs with the rows is left out only where they are sorted by class", async () => {
  const read = (code, label, options) =>
    readTable(
      csv("a,patient,state", 40, (at) => [noise(at), code(at), label(at)]),
      options,
    );
  const sorted = (at) => (at < 20 ? "ill" : "well");
  const rising = (at) => 1000 + 3 * at + (at % 2);
  for (const code of [rising, (at) => 5000 - rising(at), (at) => rising(at >> 1)]) {
    assert.match((await read(code, sorted)).columns[1].reason, /sorted by class/);
  }
  assert.equal((await read(rising, (at) => sorted(at % 3 ? 0 : 30))).columns[1].role, "input");
  assert.equal((await read((at) => at >> 3, sorted)).columns[1].role, "input");
  assert.equal((await read(rising, sorted, { roles: { patient: "input" } })).columns[1].role, "input");
});

test("the target is a column whose name says so, or else the last that can be one", async () => {
  const CELLS = {
    number: (at, column) => noise(at + 50 * column),
    kind: (at) => at % 3,
    name: (at) => `thing ${at}`,
    date: (at) => `2024-03-${(at % 28) + 1}`,
  };
  for (const [header, kinds, target, reason] of [
    ["label,p1,p2", "kind number number", "label", /its name says so/],
    ["survived,class,fare", "kind kind number", "survived", /its name says so/],
    ["Price (USD),x,y,z", "number number number number", "Price (USD)", /its name says so/],
    ["x,y,colour", "number number kind", "colour", /the last column/],
    ["Class,delay,satisfaction", "kind number kind", "satisfaction", /its name says so/],
    ["label,a,b", "name number number", "b", /the last column/],
    ["litres,power,model,sold,id,year", "number number name date kind kind", "power", /the last column/],
  ]) {
    const row = (at) => kinds.split(" ").map((kind, column) => CELLS[kind](at, column));
    const reading = await readTable(csv(header, 40, row));
    assert.equal(reading.data.targetName, target);
    says(reading, reason);
  }
  await assert.rejects(
    readTable("a,when\n1.5,10:30\n2.5,11:00\n3.5,10:30"),
    /^Error: target: column "when" holds dates/,
  );
});

test("a first column of classes that the header does not name is the target", async () => {
  const { data } = await readTable(csv("hue,edge", 8, (at) => [at % 2 ? "moss" : "bark", noise(at), noise(at + 9)]));
  assert.deepEqual(
    [data.inputNames, data.classes],
    [
      ["hue", "edge"],
      ["bark", "moss"],
    ],
  );
});

test("a few damaged rows are left out and named, and more are refused", async () => {
  const rows = lines(
    "size,note,kind",
    200,
    (at) => `${noise(at)},${at === 150 ? '"a, b"' : "c"},${at % 2 ? "p" : "q"}`,
  );
  const damaged = rows.with(1, '1.5,"open,p').with(50, "1.5,p").with(90, "1.5,a,b,p").with(180, '1.5,"a"b,p');
  const reading = await readTable(damaged.join("\n"));
  assert.deepEqual([reading.data.targets.length, reading.droppedRows], [196, 0]);
  says(reading, /wrong number of cells: lines 51 and 91\.\n.*broken quote: lines 2 and 181\./);
  await assert.rejects(readRows(damaged.join("\n"), reading.data), /line 2: a quote/);
  await assert.rejects(
    readTable(rows.map((row, at) => (at % 10 === 9 ? "1.5,p" : row)).join("\n")),
    /line 10 has 2 cells/,
  );
  await assert.rejects(readTable(rows.with(0, 'size,"note,kind').join("\n")), /line 1: a quote/);
  await assert.rejects(readTable(csv("a,b,y", 5000, (at) => (at < 400 ? "1,2,p" : '1,"a"b,q'))), /line 402: a quote/);
});

test("a later section's title and header are skipped", async () => {
  for (const first of [noise, (at) => (at % 2 ? "east" : "west")]) {
    const section = (title) => [`${title},,`, ...lines("a,b,y", 4, (at) => [first(at), noise(at + 5), at % 2]), ",,"];
    const { data, notes } = await readTable([...section("North"), ...section("South")].join("\n"));
    assert.equal(data.targets.length, 8);
    assert.ok(notes.includes("Skipped as not data: lines 1, 8 and 9."));
  }
});

test("lines that a spreadsheet has saved as one cell each are split", async () => {
  const rows = ['"1.5,""a, b"",p"', '"2.5,c,q"', '"3.5,c,p"'];
  for (const header of ['"x,""note"",y"', "x,note,y"]) {
    assert.deepEqual((await readTable([header, ...rows].join("\n"))).preview[0], ["1.5", "a, b", "p"]);
  }
});

test("dates are the input where there is no other, as days since the first, in new rows too", async () => {
  for (const [dates, days] of [
    [
      ["2020-01", "2020-02", "2020-03"],
      [0, 31, 60],
    ],
    [
      ["Mar 2020", "Jan 2020", "February 2020"],
      [60, 0, 31],
    ],
    [
      ["01/01/2020", "13/01/2020", "01/02/2020"],
      [0, 12, 31],
    ],
    [
      ["1/1/20", "1/13/20", "1/2/20"],
      [0, 12, 1],
    ],
    [
      ["01.01.2020", "01.02.2020", "02.01.2020"],
      [0, 31, 1],
    ],
    [
      ["1-Jan-20", "Jan 2 2020 6:00 PM", "2020-01-03T12:00:00Z"],
      [0, 1.75, 2.5],
    ],
  ]) {
    const { data } = await readTable(csv("when,visitors", 3, (at) => [dates[at], 100.5 + at]));
    assert.deepEqual([data.inputNames, data.inputs.flat()], [["when (days since 2020-01-01)"], days]);
    const trainer = await createTrainer({ data });
    for (const text of ["when\n2021-01-01", "2021-01-01", "when (days since 2020-01-01)\n366"]) {
      assert.deepEqual(await readRows(text, trainer.save().data), [[366]]);
    }
    trainer.dispose();
  }
  await assert.rejects(readTable("when,y\n01/02/2020,1.5\n01/03/2020,2.5"), /line 2.*the day or the month first/);
  await assert.rejects(readTable("when,y\n2021-02-27,1.5\n2021-02-28,2\n2021-02-29,2.5"), /line 4.*is not a date/);
  const beside = "when,a,y\n2020-01-05,0.5,1.5\n2020-01-09,0.7,2.5";
  assert.deepEqual((await readTable(beside)).data.inputs, [[0.5], [0.7]]);
  assert.deepEqual((await readTable(beside, { roles: { when: "input" } })).data.inputs, [
    [0, 0.5],
    [4, 0.7],
  ]);
});

test("the apostrophe that guards a label from a spreadsheet is no part of it", async () => {
  assert.deepEqual((await labelled(times(3, "'-ve", "'+ve", "''=", "'-1'"))).classes, ["'-1'", "'=", "+ve", "-ve"]);
});

test("a first row of a date and a slip is not taken for the header", async () => {
  const text = csv("month,visitors", 9, (at) => [`2020-0${at + 1}`, at === 0 ? "about 100" : 100.5 + at]);
  await assert.rejects(readTable(text), /line 2, column "visitors": "about 100" is not a number/);
});
