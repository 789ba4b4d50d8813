import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createTrainer, readTable } from "mlp-playground";

const SETTINGS = { seed: 20, numRuns: 400 };
const LABELS = ["cat", 'a "big" dog', "eel, smoked", "fox;\nred", "gnü"];

const number = fc.oneof(
  fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100),
  fc.double({ min: 1e-30, max: 1e30, noNaN: true }),
);
const row = fc.tuple(number, number, fc.constantFrom(...LABELS));
const style = fc.record({
  separator: fc.constantFrom(",", ";", "\t"),
  mark: fc.constantFrom(".", ","),
  end: fc.constantFrom("\n", "\r\n", "\r"),
  above: fc.constantFrom("", "A title\n\n", "# a comment\n"),
  header: fc.boolean(),
  quoteAll: fc.boolean(),
  trailing: fc.boolean(),
  encoding: fc.constantFrom("utf8", "utf16le", "latin1"),
});

function save(rows, { separator, mark, end, above, header, quoteAll, trailing, encoding }) {
  const write = (value) => {
    const cell = typeof value === "number" ? String(value).replace(".", mark) : value;
    return quoteAll || cell.includes(separator) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  };
  const lines = [...(header ? [["a", "b", "kind"]] : []), ...rows].map((cells) => cells.map(write).join(separator));
  const text = above + lines.map((line) => line + (trailing ? separator : "") + end).join("");
  return Buffer.from(encoding === "utf16le" ? `\ufeff${text}` : text, encoding);
}

test("however a table is saved, its numbers and labels come back exactly", async () => {
  const property = fc.asyncProperty(fc.array(row, { maxLength: 20 }), style, async (more, how) => {
    const rows = [[0.5, 1.5, LABELS[0]], [2.5, -3.5, LABELS[1]], ...more];
    const { data } = await readTable(save(rows, how), { target: 2 });
    assert.deepEqual(
      data.inputs.map((inputs, index) => [...inputs, data.classes[data.targets[index]]]),
      rows,
    );
  });
  await fc.assert(property, SETTINGS);
});

test("any jumble of cells is either data that trains or a refusal", async () => {
  const piece = fc.constantFrom(..."1 2.5 3,4 -7 a B ? # % é Total".split(" "), ...',,,;\t  "\n\n\n');
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 60, size: "max" }), async (pieces) => {
    const reading = await readTable(pieces.join("")).catch((error) => assert.equal(typeof error.path, "string", error));
    if (reading) (await createTrainer({ data: reading.data })).dispose();
  });
  await fc.assert(property, { ...SETTINGS, numRuns: 3000 });
});
