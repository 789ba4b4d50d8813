import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { zipSync } from "fflate";
import { readRows, readTable } from "mlp-playground";
import { date, failed, formula, TWO_TABLES, workbook } from "./workbooks.mjs";

test("a workbook gives its first sheet with a table, or the one that is asked for", async () => {
  const { data, sheet, sheets, notes } = await readTable(TWO_TABLES);
  assert.deepEqual([sheet, sheets, notes[0]], ["Pets", ["Cover", "Pets", "Rents"], 'The sheet is "Pets".']);
  assert.deepEqual(data, (await readTable("mass,species\n3.5,cat\n21,dog\n4.25,cat\n30,dog")).data);
  assert.deepEqual(await readRows(TWO_TABLES, data), data.inputs);
  for (const wanted of ["Rents", 2, "2"]) {
    assert.deepEqual((await readTable(TWO_TABLES, { sheet: wanted })).data.targets, [934, 1.388, 642]);
  }
  await assert.rejects(readTable(TWO_TABLES, { sheet: "Rents", target: "mass" }), { sheet: "Rents", sheets });
  await assert.rejects(readTable(TWO_TABLES, { sheet: 3 }), /sheet: there is no sheet 3; choose from "Cover", "Pets"/);
  await assert.rejects(readTable("a,b\n1,2", { sheet: 0 }), /sheet: only a workbook has sheets/);
});

test("dates are dates, formulas have their stored values, and lines are the sheet's rows", async () => {
  const row = (...cells) => [null, null, ...cells];
  const { data, preview, notes, columns } = await readTable(
    workbook({
      Log: [
        row("Visits"),
        [],
        row("day", "open", "total"),
        row(date(45292), true, formula("2*3", 6.5)),
        row(date(45293.75), false, failed),
        row(date(45294), false, 8.5),
        row(date(45300), true, 9.5),
      ],
    }),
    { roles: { day: "input" } },
  );
  assert.deepEqual(preview.slice(0, 2), [
    ["2024-01-01", "TRUE", "6.5"],
    ["2024-01-02 18:00:00", "FALSE", ""],
  ]);
  assert.deepEqual(
    [columns[0].kind, data.inputs.map(([day]) => day), data.targets],
    ["date", [0, 2, 8], [6.5, 8.5, 9.5]],
  );
  assert.ok(notes.includes("Line 3 is the header.") && notes.includes("Dropped for a missing cell: line 5."));
});

test("a workbook past the unpacked size is refused, even if its headers understate it", async () => {
  const size = 201 * 2 ** 20;
  const large = workbook(
    {
      A: [
        ["a", "b"],
        [1, 2],
      ],
    },
    { "xl/more.xml": new Uint8Array(size) },
  );
  await assert.rejects(readTable(large), /unpacks to more than the limit of 200 MB/);
  const stated = Buffer.from(Uint32Array.of(size).buffer);
  let changed = 0;
  for (let at = large.indexOf(stated); at >= 0; at = large.indexOf(stated), changed++) large.writeUInt32LE(100, at);
  assert.equal(changed, 2);
  await assert.rejects(readTable(large), /unpacks to more than the limit of 200 MB/);
});

test("a stray cell far from the table is refused before the sheet is filled out to it", async () => {
  const table = [1, 2, 3]
    .map((row) => `<row r="${row}"><c r="A${row}"><v>${row}.5</v></c><c r="B${row}"><v>0.${row}</v></c></row>`)
    .join("");
  const ending = (cell) => workbook({ A: `${table}<row r="1048576">${cell}</row>` });
  await assert.rejects(readTable(ending('<c r="XFD1048576"><v>1</v></c>')), /more cells than the limit/);
  assert.equal((await readTable(ending('<c r="XFD1048576" s="1"/>'))).data.targets.length, 3);
  await assert.rejects(readTable(workbook({ A: '<row r="99999999999"/>' })), /is damaged/);
});

test("other archives, and damaged or empty workbooks, are refused with the cause", async () => {
  await assert.rejects(readTable(zipSync({ "content.xml": Buffer.from("<a/>") })), /not an \.xlsx workbook/);
  await assert.rejects(readTable(TWO_TABLES.subarray(0, 700)), /is damaged/);
  await assert.rejects(readTable(workbook({ A: [] })), /the file is empty/);
  await assert.rejects(readTable(Buffer.from("d0cf11e0a1b11ae1", "hex")), /old \.xls format, or with a password/);
});

test("the library is in the side file and the notices, and not in the page's script", () => {
  const site = (name) => readFileSync(new URL(`../../dist/site/${name}`, import.meta.url), "utf8");
  for (const name of ["mlp-playground-workbooks.js", "LICENSES.txt"])
    assert.match(site(name), /read-excel-file \S+ \(MIT\)/);
  assert.doesNotMatch(site("mlp-playground.js"), /sharedStrings/);
});
