import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { typedValues } = await importSource("web/features/compare/typed-values.ts");

test("Compare tells a decimal comma from one that groups thousands or separates values", () => {
  for (const [text, values] of [
    ["0,05", "0.05"],
    ["0,001; -1,5", "0.001 -1.5"],
    ["0,05, 0,5,", "0.05 0.5"],
    ["1,000 20,000", "1000 20000"],
    ["0.05,0.5", "0.05 0.5"],
    ["2,4,8", "2 4 8"],
    ["2, 4", "2 4"],
    ["2,5% 10%", "0.025 0.1"],
    ["0,05,0,1", "0,05,0,1"],
  ])
    assert.equal(typedValues(text).join(" "), values, text);
});
