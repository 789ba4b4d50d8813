import assert from "node:assert/strict";
import { test } from "node:test";
import { writeLink } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, XOR } from "./support.mjs";

const weights = await after(3, XOR, (trainer) => trainer.save().weights);
const optimizer = { kind: "adam", learningRate: 0.3 };
const RUN = {
  ...XOR,
  changes: [
    { epoch: 24, change: { optimizer } },
    { epoch: 50, change: { l2: 0.01, weights } },
  ],
};

/** The attributes of the element in the page that `pack` writes for a source. */
async function packed(t, source) {
  const { run, read } = workspace(t, { "run.json": RUN });
  await run("pack", source, "-o", "page.html");
  const [tag] = /<mlp-playground standalone[^>]*>/.exec(read("page.html"));
  const unescaped = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const attributes = [...tag.matchAll(/(\w+)=(["'])(.*?)\2/gs)];
  return Object.fromEntries(attributes.map(([, key, , value]) => [key, JSON.parse(unescaped(value))]));
}
const inFull = (experiment) => after(0, experiment, (trainer) => trainer.experiment());

test("pack hands out what is in force after the last change, from epoch 0", async (t) => {
  assert.deepEqual(await packed(t, "run.json"), { experiment: await inFull({ ...XOR, optimizer, l2: 0.01, weights }) });
});

test("pack hands out what is in force at a link's epoch", async (t) => {
  const link = await writeLink({ experiment: RUN, epoch: 30 });
  assert.deepEqual(await packed(t, link), { experiment: await inFull({ ...XOR, optimizer }) });
});

test("pack leaves an answer to a challenge as it was handed in", async (t) => {
  const challenge = { experiment: XOR, allow: ["training"], goal: { trainLoss: 0.01 }, epochs: 100 };
  assert.deepEqual((await packed(t, await writeLink({ challenge, experiment: RUN }))).experiment, await inFull(RUN));
});
