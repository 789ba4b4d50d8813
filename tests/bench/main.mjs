// npm run bench [SECTION…]
import { cpus } from "node:os";
import { peers, shapes } from "./against-peers.mjs";
import { digits } from "./digits.mjs";
import { explaining } from "./explaining.mjs";
import { features } from "./features.mjs";
import { node } from "./in-node.mjs";
import { tables } from "./large-table.mjs";
import { cores, seeds } from "./many-seeds.mjs";
import { marking } from "./marking.mjs";
import { page } from "./on-page.mjs";
import { choices, extras, formulas } from "./own-costs.mjs";
import { accuracy } from "./real-tables.mjs";

const SECTIONS = {
  peers,
  shapes,
  digits,
  choices,
  extras,
  formulas,
  node,
  page,
  seeds,
  cores,
  tables,
  accuracy,
  explaining,
  marking,
  features,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}"; choose from ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of names) {
  console.error(`» Measuring: ${name}`);
  await SECTIONS[name]();
}
