import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { readRows, readTable } from "mlp-playground";
import { after, range } from "./support.mjs";

const folder = new URL("tables/", import.meta.url);
const file = (name) => readFileSync(new URL(name, folder));
const roles = ({ columns }) => columns.map(({ role }) => role).join(" ");
const names = ({ columns }) => columns.map(({ name }) => name);

const PETS = {
  kind: "table",
  task: "classification",
  inputNames: ["length", "mass", "colour=blue", "colour=red"],
  categories: [{ name: "colour", column: 2, values: ["blue", "red"] }],
  inputs: [
    [1.5, 1200, 0, 1],
    [2.25, 3400, 1, 0],
    [-0.5, 15000, 0, 1],
    [4.75, 900, 1, 0],
    [3, 2100, 0, 1],
    [0.25, 1800, 1, 0],
  ],
  targetName: "species",
  classes: ["cat", "dog"],
  targets: [0, 1, 0, 1, 1, 0],
};

for (const name of ["clean.csv", ...readdirSync(folder).filter((name) => name.startsWith("same-"))]) {
  test(`${name} gives the table of pets`, async () => {
    const { data, droppedRows } = await readTable(file(name));
    assert.deepEqual(data, PETS);
    assert.equal(droppedRows, 0);
  });
}

test("text, an ArrayBuffer and a view into one are read alike, and train", async () => {
  const padded = new Uint8Array([0, 0, ...file("clean.csv")]);
  for (const source of [file("clean.csv").toString(), padded.slice(2).buffer, padded.subarray(2)]) {
    assert.deepEqual((await readTable(source)).data, PETS);
  }
  assert.equal((await after(3, { data: (await readTable(file("clean.csv"))).data })).epoch, 3);
});

test("the notes and the preview say how a file was read", async () => {
  const { notes, preview, header } = await readTable(file("no-header.csv"));
  assert.deepEqual(notes, [
    "The encoding is UTF-8.",
    "Cells are separated by semicolons.",
    "Numbers have decimal commas.",
    "There is no header.",
    'The target is "column 4", because it is the last column that can be predicted.',
  ]);
  assert.deepEqual([preview.length, preview[0], header], [6, ["1,5", "1200", "red", "cat"], false]);
  assert.ok(
    (await readTable(file("same-units-and-total.csv"))).notes.includes("Skipped as not data: lines 2, 9 and 10."),
  );
});

test("Windows-1252 keeps its euro sign and apostrophe", async () => {
  const { data } = await readTable(file("windows-1252.csv"));
  assert.deepEqual(data.inputNames, ["Größe", "Preis in €"]);
  assert.deepEqual(data.classes, ["l’été", "Œuf"]);
});

test("an encoding that is only assumed is not stated as a fact", async () => {
  const windows1251 = Buffer.from("\xe2\xe5\xf1,y\n1.5,p\n2.5,q\n", "latin1");
  assert.match((await readTable(windows1251)).notes[0], /not Unicode, so it is read as Windows-1252.*another encoding/);
});

test("a file is read in the encoding that is named", async () => {
  for (const [encoding, bytes, name] of [
    ["windows-1251", "\xe2\xe5\xf1", "вес"],
    // The second byte of 鋼 is the separator "|", and that of 表 is a backslash.
    ["shift_jis", "\x8d\x7c\x95\x5c", "鋼表"],
  ]) {
    const file = Buffer.from(`${bytes},y\n1.5,p\n2.5,q\n`, "latin1");
    const reading = await readTable(file, { encoding });
    assert.deepEqual([reading.data.inputNames, reading.encoding], [[name], encoding]);
    assert.deepEqual(await readRows(file, reading.data, { encoding }), [[1.5], [2.5]]);
    await assert.rejects(readTable(file, { encoding: "klingon" }), { path: "encoding" });
  }
});

test("the first accent of a long file may come late", async () => {
  const text = `x,y\n${"1.5,tea\n2.5,tea\n".repeat(5000)}3.5,café\n`;
  for (const encoding of ["utf8", "latin1", "utf16le"]) {
    assert.deepEqual((await readTable(Buffer.from(text, encoding))).classes, ["café", "tea"]);
  }
});

test("a header that starts like another format's signature is still a table", async () => {
  for (const name of ["BMI", "MZ", "ID3", "GIF", "PK"]) {
    assert.deepEqual(names(await readTable(Buffer.from(`${name},x,y\n1.5,0.5,p\n2.5,0.7,q\n`))), [name, "x", "y"]);
  }
});

test("columns that would mislead are left out with a reason, and cost no rows", async () => {
  const { columns, data, droppedRows } = await readTable(file("left-out.csv"));
  assert.deepEqual(
    columns.map(({ reason, role }) => reason ?? role),
    [
      "looks like IDs",
      "counts up by one, like row numbers",
      "has too many different texts, like names or IDs",
      "holds dates or times",
      "is the same in every row",
      "is empty in 4 of 6 rows",
      "input",
      "target",
    ],
  );
  assert.deepEqual([data.inputs.flat(), droppedRows], [[1.5, 2.5, 4.5, 5.5], 2]);
});

test("an ID is known in any case, and a split's marks are no input", async () => {
  const read = (name) => readTable(`${name},part,mass,y\n907,train,1.5,p\n112,Test,2.5,q\n530,train,3.5,p\n`);
  assert.equal(roles(await read("PETID")), "ignored ignored input target");
  assert.equal(roles(await read("paid")), "input ignored input target");
});

test("shuffled row numbers are left out, but the x of a curve is kept", async () => {
  const shuffled = range(30).map((row) => `${((row * 7) % 30) + 1},${row / 4},${row % 2}`);
  assert.equal(roles(await readTable(shuffled.join("\n"))), "ignored input target");
  assert.equal(
    roles(
      await readTable(
        range(30)
          .map((x) => `${x},${x * x}`)
          .join("\n"),
      ),
    ),
    "input target",
  );
});

test("options choose the target, the task and the roles", async () => {
  const chosen = await readTable(file("left-out.csv"), { target: "MASS", roles: { 1: "input", species: "ignored" } });
  assert.deepEqual([chosen.data.task, chosen.data.inputNames, chosen.classes], ["regression", ["row"], []]);
  const listed = await readTable(file("clean.csv"), {
    target: 1,
    task: "classification",
    roles: [null, null, "ignored"],
  });
  assert.equal(roles(listed), "input target ignored input");
  assert.deepEqual(listed.classes, ["900", "1200", "1800", "2100", "3400", "15000"]);
});

test("a few whole numbers are classes, and other numbers are amounts", async () => {
  const read = (targets) => readTable(targets.map((target, row) => `${row / 2},${target}`).join("\n"));
  assert.deepEqual((await read(["1.0", "-1", "1", "-1.0"])).classes, ["-1", "1"]);
  assert.deepEqual((await read(["+", "-", "None", "-"])).classes, ["+", "-", "None"]);
  assert.equal((await read([0.5, 1, 0.5, 1])).data.task, "regression");
  assert.equal((await read(range(40).map((row) => row % 11))).data.task, "regression");
});

test("headers are found among text, years and pandas' numbers, and can be overruled", async () => {
  const text = "sunny,hot,no\nrainy,hot,yes\nsunny,mild,yes\nrainy,mild,no\n";
  assert.equal((await readTable(text)).data.targets.length, 4);
  assert.deepEqual(names(await readTable(`sky,heat,play\n${text}`)), ["sky", "heat", "play"]);
  const numbers = "0.5,7,1\n1.5,3,0\n2.5,4,1\n";
  assert.deepEqual(names(await readTable(`2019,2020,won\n${numbers}`)), ["2019", "2020", "won"]);
  assert.deepEqual(names(await readTable(`0,1,2\n${numbers}`)), ["0", "1", "2"]);
  assert.equal((await readTable(`0,1,2\n${numbers}`, { header: false })).data.targets.length, 4);
  assert.deepEqual(names(await readTable(numbers, { header: true })), ["0.5", "7", "1"]);
  assert.deepEqual(names(await readTable(`a,a,\n${numbers}`)), ["a", "a (2)", "column 3"]);
});

test("aligned names and cells can have several words", async () => {
  const { data } = await readTable("body mass   home town   y\n1.5         New York    0\n2.5         Rome        1\n");
  assert.deepEqual(data.inputNames, ["body mass", "home town=New York", "home town=Rome"]);
});

test("1,234 is settled by the rest of the file or by an option, and otherwise refused", async () => {
  const first = async (text, options) => (await readTable(text, options)).data.inputs[0][0];
  assert.equal(await first("1,234\t0,5\n2,345\t1,5"), 1.234);
  assert.equal(await first("1,234\t0.5\n2,345\t1.5"), 1234);
  assert.equal(await first("1.234;0,5\n2.345;1,5"), 1234);
  assert.equal(await first("1,234\ta\n2,345\tb", { decimal: "," }), 1.234);
  await assert.rejects(first("1,234\ta\n2,345\tb"), /line 1, column "column 1": "1,234" could have a decimal mark/);
});

test("an unusable target is refused with the columns to choose from", async () => {
  const text = `mass,name\n${range(200)
    .map((row) => `${row / 3},pet ${row}`)
    .join("\n")}`;
  const error = await readTable(text).catch((caught) => caught);
  assert.match(error.message, /^target: column "name" has more than 32 different texts/);
  assert.deepEqual([error.path, names(error), error.preview[0]], ["target", ["mass", "name"], ["0", "pet 0"]]);
  assert.equal(error.columns[1].canBeInput, false);
});

const GOOD = "a,b,y\n1.5,2,p\n2.5,7,q\n3.5,4,p\n";
const REFUSALS = [
  ["an empty file", new Uint8Array(), /empty/],
  ["a header alone", "a,b,y\n", /no rows of data below its header/],
  ["one column", "a\n1\n2\n", /only one column/],
  ["a workbook", Buffer.from("PK\x03\x04rest"), /workbook.*save the sheet as CSV/],
  ["an image", Buffer.from("89504e470d0a1a0a", "hex"), /image/],
  ["other bytes", Uint8Array.from(range(256)), /not a text file/],
  ["JSON", '[{"a":1}]', /JSON/],
  ["a web page", "<!DOCTYPE html>\n<p>a,b</p>", /web page/],
  ["a value that is no file", 7, /expected a file's contents/],
  ["a short row", `${GOOD}4.5,q\n`, /line 5 has 2 cells where the other rows have 3/],
  ["a long row after a quoted line break", `${GOOD}1,1,"p\nq"\n4,5,6,q\n`, /line 7 has 4 cells/],
  ["bare decimal commas among commas", "a,b,y\n1,5,2,5,p\n2,5,3,5,q\n", /line 1 has 3 cells/],
  ["a header without its last name", "a,b\n1.5,2,p\n2.5,7,q\n", /line 1 has 2 cells/],
  ["an open quote", `${GOOD}1,2,"p\n3,4,q\n`, /line 5: a quote is never closed/],
  ["a slip in a number", `${GOOD}4.5,1O,q\n`, /line 5, column "b": "1O" is not a number/],
  ["a number past float32", `${GOOD}1e39,1,q\n`, /line 5, column "a": "1e39" is too large/],
  ["one class", "a,y\n1.5,p\n2.5,P\n", /same in every row/],
  ["no inputs", "id,y\n1,p\n2,q\n", /no column is left.*"id" looks like IDs/],
  ["regression on text", GOOD, /"p" on line 2, and regression needs numbers/, { task: "regression" }],
  ["an unknown target", GOOD, /target: there is no column "z"; choose from "a", "b", "y"/, { target: "z" }],
  ["a target past the end", GOOD, /target: expected a whole number from 0 to 2/, { target: 3 }],
  ["an unknown role", GOOD, /roles.a: unknown "feature"/, { roles: { a: "feature" } }],
  ["an unknown option", GOOD, /targte: unknown key/, { targte: 0 }],
];
for (const [what, source, message, options] of REFUSALS) {
  test(`${what} is refused with the cause`, () => assert.rejects(readTable(source, options), message));
}
