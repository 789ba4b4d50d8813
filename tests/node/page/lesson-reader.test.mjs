import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readLink, writeLink } from "mlp-playground";
import { LESSONS, OWN_LESSON } from "../../lessons.mjs";
import { workspace } from "../command-support.mjs";
import { engine, Tab } from "./tab.mjs";

const planOf = (steps, key) => engine.ask("openLesson", { steps }).steps.map((step) => step[key]);
const CHOICES = [{ text: "Yes", right: true }, { text: "No" }];

test("the reader takes every built-in lesson, and the manual's example", () => {
  const manual = readFileSync(new URL("../../../docs/lessons.md", import.meta.url), "utf8");
  const example = JSON.parse(/```json\n(\{.*?)```/s.exec(manual)[1]);
  for (const { name, ...lesson } of [...LESSONS, example]) {
    assert.equal(engine.ask("openLesson", lesson).steps.length, lesson.steps.length, name);
  }
});

test("a step stays in the scene before it, where the run has got at least as far as it was played", () => {
  const steps = [{ stopAt: 20 }, {}, { stopAt: 5 }, { epoch: 40 }, {}, { experiment: {} }];
  assert.deepEqual(planOf(steps, "scene"), [0, 0, 0, 0, 0, 5]);
  assert.deepEqual(planOf(steps, "epoch"), [0, 20, 5, 40, 40, 0]);
});

test("a question is judged at once, and a prediction before the next question or the end", () => {
  const predict = { kind: "predict", choices: CHOICES };
  const first = (...steps) => planOf(steps, "feedbackAt")[0];
  assert.equal(first({ choices: CHOICES }, { kind: "explain" }), 0);
  assert.equal(first(predict, {}, {}, { kind: "explain" }), 3);
  assert.equal(first(predict, {}, {}, {}), 2);
  assert.equal(first(predict, {}, predict, { kind: "explain" }), 1);
  assert.equal(first(predict), 0);
});

const one = (step) => ({ steps: [step] });
for (const [lesson, message] of [
  [{ steps: [] }, /lesson\.steps: expected from 1 to 100 steps, got 0/],
  [{ steps: Array(101).fill({}) }, /got 101/],
  [{ ...one({}), version: 2, novelty: 1 }, /lesson\.version: this was written for a newer release/],
  [{ ...one({}), title: "é".repeat(201) }, /lesson\.title: has 201 characters; the limit is 200/],
  [{ ...one({}), experiment: { layers: [{ activation: "rleu" }] } }, /lesson\.experiment\.layers\[0\]\.activation/],
  [one({ experiment: { seed: -1 } }), /lesson\.steps\[0\]\.experiment\.seed/],
  [one({ txet: "" }), /lesson\.steps\[0\].*txet/],
  [one({ text: 3 }), /steps\[0\]\.text/],
  [one({ kind: "quiz" }), /steps\[0\]\.kind: unknown "quiz"/],
  [one({ kind: "run", choices: CHOICES }), /a step with choices is a question or a predict/],
  [one({ choices: CHOICES.slice(1) }), /expected from 2 to 10 choices, got 1/],
  [one({ point: ["paly"] }), /steps\[0\]\.point.*"paly"/],
  [one({ open: ["lens"] }), /steps\[0\]\.open.*"lens"/],
  [one({ epoch: 30, stopAt: 20 }), /steps\[0\]\.epoch/],
  [one({ compare: { factors: [{ name: "colour" }] } }), /steps\[0\]\.compare\.factors/],
  [one({ challenge: { allow: ["units"], epochs: -1 } }), /steps\[0\]\.challenge\./],
]) {
  test(`a link to a bad lesson is refused: ${message.source.replaceAll("\\", "")}`, async () => {
    const { state } = await Tab.open({ lesson });
    assert.match(state.notice.text, message);
    assert.equal(state.lesson, undefined);
  });
}

test("a link holds a lesson's name or a whole lesson", async () => {
  for (const lesson of ["elu", OWN_LESSON]) {
    assert.deepEqual((await readLink(await writeLink({ lesson, step: 2 }))).setup, { lesson, step: 2 });
  }
});

test("turning a step is kept through a reload, and is nothing for Back to undo", async () => {
  const tab = await Tab.open({ lesson: OWN_LESSON });
  tab.store.showStep(3);
  await tab.settled();
  await tab.reload();
  assert.deepEqual([tab.state.view, tab.state.lesson, tab.state.step], ["lessons", OWN_LESSON, 3]);
  assert.equal(tab.entries.length, 1);
});

test("pack takes a lesson, with the side files that it needs and no others", async (t) => {
  const digits = { experiment: { data: { kind: "digits", count: 100, testCount: 100 } } };
  const { run, start, read } = workspace(t, {
    "own.json": OWN_LESSON,
    "plain.json": one({ text: "Only *bold*." }),
    "digits.json": { steps: [{}, digits] },
    "bad.json": one({ stopAt: 0 }),
  });
  const packed = async (name) => {
    await run("pack", `${name}.json`, "-o", `${name}.html`);
    return read(`${name}.html`);
  };
  const [own, plain] = [await packed("own"), await packed("plain")];
  assert.equal(/<title>(.*?)</.exec(own)[1], "Inside &amp; &#60;outside&#62;");
  assert.deepEqual([/temml/i.test(own), /temml/i.test(plain)], [true, false]);
  assert.ok((await packed("digits")).length > plain.length + 500_000);
  for (const [args, message] of [
    [["pack", "bad.json"], /bad\.json: lesson\.steps\[0\]\.stopAt/],
    [["train", "own.json"], /this is a lesson/],
  ]) {
    const { status, stderr } = await start(...args).ended;
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
