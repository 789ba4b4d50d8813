import { strToU8, zipSync } from "fflate";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A cell that is stored as this serial number, and shown as a date. */
export const date = (serial) => ({ attributes: 's="1"', inner: `<v>${serial}</v>` });
export const formula = (source, stored) => ({ attributes: "", inner: `<f>${source}</f><v>${stored}</v>` });
export const failed = { attributes: 't="e"', inner: "<f>1/0</f><v>#DIV/0!</v>" };

function partsOf(value) {
  if (typeof value === "string") return { attributes: 't="inlineStr"', inner: `<is><t>${value}</t></is>` };
  if (typeof value === "boolean") return { attributes: 't="b"', inner: `<v>${Number(value)}</v>` };
  return typeof value === "number" ? { attributes: "", inner: `<v>${value}</v>` } : value;
}

function sheetXml(rows) {
  if (typeof rows === "string") return `<worksheet ${MAIN}><sheetData>${rows}</sheetData></worksheet>`;
  const cell = (value, column, row) => {
    if (value === null) return "";
    const { attributes, inner } = partsOf(value);
    return `<c r="${String.fromCharCode(65 + column)}${row}" ${attributes}>${inner}</c>`;
  };
  return sheetXml(
    rows
      .map((cells, at) => `<row r="${at + 1}">${cells.map((one, column) => cell(one, column, at + 1)).join("")}</row>`)
      .join(""),
  );
}

/** An .xlsx file with these sheets, each a list of rows or their XML. */
export function workbook(sheets, more = {}) {
  const names = Object.keys(sheets);
  const listed = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at}"/>`);
  const links = names.map(
    (_, at) => `<Relationship Id="rId${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at}.xml"/>`,
  );
  const texts = {
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}</Relationships>`,
    "xl/styles.xml": `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/sheet${at}.xml`, sheetXml(sheets[name])])),
  };
  const files = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  return Buffer.from(zipSync({ ...Object.fromEntries(files), ...more }, { level: 1 }));
}

export const TWO_TABLES = workbook({
  Cover: [["Our survey"], ["Made by", "class 7"], ["Checked", "in May"], ["Units", "metric"]],
  Pets: [
    ["mass", "species"],
    [3.5, "cat"],
    [21, "dog"],
    [4.25, "cat"],
    [30, "dog"],
  ],
  Rents: [
    ["area", "rent"],
    [40, 934],
    [114, 1.388],
    [51, 642],
  ],
});
