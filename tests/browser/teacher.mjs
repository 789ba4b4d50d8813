// What a teacher and a class do, for the tests of Make a challenge and Mark answers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import papa from "papaparse";

export const example = (name) =>
  JSON.parse(readFileSync(new URL(`../../examples/challenges/${name}.json`, import.meta.url)));

/** Goes to a teacher's view through the header's menu. */
export async function teach(ui, view) {
  await ui.click("Teach");
  await ui.click(view);
  await ui.element.getByRole("heading", { name: view }).waitFor();
  assert.equal(await ui.element.locator(":popover-open").count(), 0);
}

/** Gives the picker that this button opens a path, or files by name. An object becomes JSON. */
export async function choose(ui, button, files) {
  const [picker] = await Promise.all([ui.page.waitForEvent("filechooser"), ui.click(button)]);
  const asFile = ([name, value]) => {
    const isRaw = typeof value === "string" || value instanceof Uint8Array;
    return { name, mimeType: "", buffer: Buffer.from(isRaw ? value : JSON.stringify(value)) };
  };
  await picker.setFiles(typeof files === "string" ? files : Object.entries(files).map(asFile));
}

/** The file that this button downloads. */
export async function saved(ui, button) {
  const [file] = await Promise.all([ui.page.waitForEvent("download"), ui.button(button).last().click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export const sees = (ui, words, timeout = 60_000) => ui.element.getByText(words).first().waitFor({ timeout });

export async function downloadMarks(ui) {
  const text = String((await saved(ui, "Download CSV")).bytes).trim();
  return papa.parse(text, { header: true, delimiter: "," }).data;
}
