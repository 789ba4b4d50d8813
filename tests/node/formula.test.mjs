// Typed activations: the grammar, the derivatives, and runs that use them.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { activationCurve, asFormula, catalog, checkChallenge, createTrainer, vary } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

const { activations, limits } = await catalog();
const typed = (formula, learned, units = 5) => ({ units, activation: "formula", formula, learned });
const valueAt = async (formula, z) =>
  (await activationCurve({ layer: typed(formula), from: z, to: z + 1, points: 2 })).value[0];
const refusalOf = (layer) => createTrainer({ layers: [layer] }).then(assert.fail, (error) => error);

test("signs, powers and numbers are read as in mathematics", async () => {
  const at3 = {
    "-z^2": -9,
    "2^-1 * z": 1.5,
    "2^z^2": 512,
    "(-z)^3": -27,
    "z - 1 - 1": 1,
    "12 / z / 2": 2,
    "1 + 2 * z": 7,
    "--z": 3,
    "+z * -2": -6,
    ".5 * z + 2. + 1e-1 + 1E+1": 13.6,
    "z * 0.001e3 + 250e-2 + 0e999": 5.5,
    " cos( pi*z ) ": -1,
    "z^0": 1,
    "(1 - z)^(z - 6)": -0.125,
    "log(exp(20 * z) * 2)": 60 + Math.LN2,
    "log(1 + exp(100 * z))": 300,
    "log(exp(100 * z) + 1)": 300,
    "log(1 + z + exp(z))": Math.log(4 + Math.exp(3)),
    "log(z * (1 + exp(z)))": Math.log(3 + 3 * Math.exp(3)),
  };
  for (const [formula, value] of Object.entries(at3)) assertClose(await valueAt(formula, 3), value, 1e-5, formula);
});

test("a mistake is refused with its place, and with the names that are known", async () => {
  const mistakes = {
    "z * sigmiod(z)": /character 5, unknown function "sigmiod"; choose from abs, .*sigmoid/,
    "z * q": /character 5, unknown name "q"; the names are z, a, pi, abs, /,
    "e^z": /character 1, .*write exp/,
    "2z": /character 2, expected an operator, got "z"; write \* to multiply/,
    "z ** 2": /character 3, write \^ for a power/,
    "max(z)": /character 6, expected ",", got "\)"/,
    "(z + 1": /character 7, expected "\)", but the formula ends/,
    "z +": /character 4, expected a number, a name or "\("/,
    "": /character 1, expected a number/,
    "tanh z": /character 1, tanh is a function/,
    "z > 0": /character 3, this formula cannot compare/,
    "z − 1": /character 3, a formula has only/,
    "z; alert(1)": /character 2, a formula has only/,
    "z + 1 / 0": /character 5, this gives Infinity/,
    "z * 1e39": /character 5, this gives 1e\+39/,
    "a + 1": /must use z/,
  };
  for (const [formula, message] of Object.entries(mistakes)) {
    const error = await refusalOf(typed(formula, { a: 1 }));
    assert.equal(error.path, "layers[0].formula", formula);
    assert.match(error.message, message);
  }
  for (const name of ["z", "pi", "exp", "a b", "1a", "_a", "a=1;b"])
    assert.equal((await refusalOf(typed("z", { [name]: 1 }))).path, `layers[0].learned.${name}`);
  assert.equal((await refusalOf(typed("a * z", { a: "1" }))).path, "layers[0].learned.a");
  assert.equal((await refusalOf({ activation: "tanh", formula: "z" })).path, "layers[0].formula");
});

test("a formula at each limit trains, and one past it is refused", async () => {
  const long = (length) => "z".padEnd(length - 1 + (length % 2), "+z").padEnd(length);
  const deep = (depth) => `${"tanh(".repeat(depth)}z${")".repeat(depth)}`;
  const names = (count) => range(count).map((at) => `a${at}`);
  const many = (count) =>
    typed(`z * ${names(count).join(" * ")}`, Object.fromEntries(names(count).map((name) => [name, 1])));
  for (const [make, limit] of [
    [(length) => typed(long(length)), limits.formulaLength],
    [(depth) => typed(deep(depth)), limits.formulaNesting],
    [many, limits.learnedNames],
  ]) {
    assert.equal((await after(2, { layers: [make(limit)] })).status, "training");
    assert.match((await refusalOf(make(limit + 1))).message, new RegExp(`the limit is ${limit}`));
  }
  assert.match((await refusalOf(typed("(".repeat(1e6)))).message, /too long/);
});

for (const { name, options, learned } of activations) {
  const moved = [
    ...options.map((option) => ({ [option.name]: option.default + 3 * option.step })),
    ...learned.map((one) => ({ learned: { [one.name]: one.default + 3 * one.step } })),
  ];
  test(`${name} as a formula equals its kernel, or has none`, async () => {
    for (const settings of [{}, ...moved]) {
      const layer = { activation: name, ...settings };
      const spelled = await asFormula(layer);
      const cannot = ["step", "softmax", "maxout", "rbf"].includes(name) || "threshold" in settings;
      assert.equal(spelled === null, cannot);
      // With an even number of points, none is on a corner.
      for (const reach of spelled ? [3.9, 200] : []) {
        const curve = (of) => activationCurve({ layer: of, from: -reach, to: reach, points: 200 });
        const [own, formula] = [await curve(layer), await curve(spelled)];
        for (const key of ["value", "slope"]) assertClose(formula[key], own[key], 2e-6, `${spelled.formula}: ${key}`);
      }
    }
  });
}

/** Each as its text and as a function in double precision. Arguments are kept where the function is defined. */
const erf = (x) => {
  const terms = range(80).map(
    (n) => (x * (2 * x * x) ** n) / range(n + 1).reduce((product, k) => product * (2 * k + 1), 1),
  );
  return Math.abs(x) > 5 ? Math.sign(x) : (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * terms.reduce((a, b) => a + b);
};
const FORMS = {
  "(# + @)": (a, b) => a + b,
  "(# - @)": (a, b) => a - b,
  "(# * @)": (a, b) => a * b,
  "(# / (1 + abs(@)))": (a, b) => a / (1 + Math.abs(b)),
  "((2 + sin(#)) ^ tanh(@))": (a, b) => (2 + Math.sin(a)) ** Math.tanh(b),
  "min(#, @)": Math.min,
  "max(#, @)": Math.max,
  "(-#)": (a) => -a,
  "(#^2)": (a) => a ** 2,
  "(#^3)": (a) => a ** 3,
  "sqrt(1 + #^2)": (a) => Math.sqrt(1 + a * a),
  "log(0.5 + #^2)": (a) => Math.log(0.5 + a * a),
  "log(1 + exp(tanh(#)))": (a) => Math.log1p(Math.exp(Math.tanh(a))),
  "exp(cos(#))": (a) => Math.exp(Math.cos(a)),
  "sigmoid(#)": (a) => 1 / (1 + Math.exp(-a)),
  "erf(#)": erf,
};
const leaf = fc.oneof(
  fc.constantFrom("z", "z", "a", "b").map((name) => ({ text: name, at: (values) => values[name] })),
  fc.constantFrom(0.3, 0.7, 1, 2).map((number) => ({ text: `${number}`, at: () => number })),
);
const expression = (depth) =>
  depth === 0
    ? leaf
    : fc.oneof(leaf, {
        weight: 5,
        arbitrary: fc
          .tuple(fc.constantFrom(...Object.keys(FORMS)), expression(depth - 1), expression(depth - 1))
          .map(([form, a, b]) => ({
            text: form.replace("#", a.text).replace("@", b.text),
            at: (values) => FORMS[form](a.at(values), b.at(values)),
          })),
      });

test("any formula's value, and its derivative by each name, agree with double precision and central differences", async () => {
  const number = fc.integer({ min: -1500, max: 1500 }).map((thousandths) => Math.fround(thousandths / 1000 + 1e-4));
  const usable = expression(3).filter(({ text }) => /\bz\b/.test(text) && text.length <= limits.formulaLength);
  const property = fc.asyncProperty(
    usable,
    fc.record({ z: number, a: number, b: number }),
    async ({ text, at }, point) => {
      const moved = (name, by) => at({ ...point, [name]: point[name] + by });
      const slope = (name, from, to) => (moved(name, to) - moved(name, from)) / (to - from);
      const hasCorner = (name) => Math.abs(slope(name, 0, 1e-5) - slope(name, -1e-5, 0)) > 1e-2;
      fc.pre(Math.abs(at(point)) < 100 && !["z", "a", "b"].some(hasCorner));
      // The output is f(bias), and its target 1 lower, so one step at rate 1 moves each parameter by its derivative.
      const experiment = {
        data: {
          kind: "table",
          task: "regression",
          inputs: [[0]],
          targets: [at(point) - 1],
          testFraction: 0,
          standardize: false,
        },
        layers: [typed(text, { a: point.a, b: point.b }, 1)],
        loss: "half_mse",
        optimizer: { kind: "sgd", learningRate: 1 },
        weights: [{ w: [[0]], b: [point.z] }, { w: [[1]] }],
      };
      await after(0, experiment, (trainer) => {
        assertClose(trainer.predict([[0]])[0][0], at(point), 2e-5, text);
        trainer.train(1);
        const [{ b, learned }] = trainer.save().weights;
        for (const [name, [now]] of Object.entries({ z: b, ...learned }))
          assertClose(point[name] - now, slope(name, -1e-6, 1e-6), 5e-4, `${text} by ${name}`);
      });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a formula trains as the built-in one that it spells, in both layouts and in wide layers", async () => {
  for (const [units, batchSize] of [
    [5, 1],
    [7, 3],
    [3, 10],
    [70, 67],
  ]) {
    const run = (layer) =>
      after(
        3,
        { layers: [{ units, ...layer }], batchSize, optimizer: { kind: "sgd" } },
        (trainer) => trainer.save().weights,
      );
    const [{ slope, ...own }, output] = await run({ activation: "prelu" });
    assertClose(await run(await asFormula({ activation: "prelu" })), [{ ...own, learned: { slope } }, output], 1e-5);
  }
});

const SNAKE = {
  layers: [typed("z + sin(w * z)^2 / w + b", { w: 1.5, b: 0 }), typed("z / sqrt(1 + z^2)", undefined, 3)],
};

test("learned names are kept apart from the weights, and are saved, loaded and set by hand", async () => {
  const saved = await after(5, SNAKE, (trainer) => trainer.save());
  assert.deepEqual(saved.layers[0].learned, { w: 1.5, b: 0 });
  assert.deepEqual(saved.weights.map(Object.keys), [
    ["w", "b", "learned"],
    ["w", "b"],
    ["w", "b"],
  ]);
  assert.equal(new Set(saved.weights[0].learned.w).size, 5);
  await after(0, saved, (trainer) => {
    assert.deepEqual(trainer.save(), saved);
    trainer.ask("edit", { layer: 0, unit: 1, name: "learned.b", value: 0.5 });
    assert.equal(trainer.ask("unit", { layer: 0, unit: 1 }).learned["learned.b"], 0.5);
    assert.deepEqual(trainer.save().weights[0].b, saved.weights[0].b);
  });
  saved.weights[0].learned.q = [];
  await assert.rejects(createTrainer(saved), { path: "weights[0].learned.q" });
});

test("a division by zero in the padding of a layer does not end the run", async () => {
  for (const norm of ["none", "batch", "layer"]) {
    const layers = SNAKE.layers.map((layer) => ({ ...layer, norm, dropout: 0.1 }));
    for (const batchSize of [2, 3, 10]) assert.equal((await after(5, { layers, batchSize })).status, "training");
  }
});

test("where one factor of the chain rule is zero, an infinite one does no harm", async () => {
  for (const formula of [
    "sqrt(max(z, 0))",
    "max(z, 0)^0.7",
    "1 / (1 + exp(-100 * z))",
    "tanh(exp(z + 86))",
    "exp(-exp(z + 86))",
  ]) {
    const { slope } = await activationCurve({ layer: typed(formula), points: 100 });
    assert.ok(slope.every(Number.isFinite), formula);
  }
});

test("no function hides a value that is not a number", async () => {
  const forms = [...Object.keys(FORMS), "max(0, #)", "min(z, #)", "max(z, #)", "exp(#)", "2^#", "#^0.5", "0 * #"];
  for (const form of forms)
    assert.ok(Number.isNaN(await valueAt(form.replace("#", "log(z)").replace("@", "z"), -1)), form);
});

const FAULTS = [
  ["log(z)", {}, /^Before any training, the formula log\(z\) in layer 2 gave a value that is not finite, at z = -/],
  [
    "sqrt(z + 3)",
    { optimizer: { kind: "adam", learningRate: 0.02 } },
    /^In epoch \d+, the formula sqrt\(z \+ 3\) in layer 2 gave a value/,
  ],
];
for (const [formula, settings, message] of FAULTS) {
  test(`${formula} ends the run, and the finding says that the formula did it`, async () => {
    for (const seed of range(8, 1)) {
      await after(500, { seed, data: { kind: "spiral" }, layers: [{}, typed(formula)], ...settings }, (trainer) => {
        const { status, epoch, trainLoss } = trainer.metrics();
        assert.deepEqual([status, Number.isFinite(trainLoss)], ["diverged", epoch > 0]);
        const findings = trainer.diagnose();
        assert.deepEqual(
          findings.map(({ kind, layer }) => [kind, layer]),
          [["diverged", 1]],
        );
        assert.match(findings[0].message, message);
        assert.equal(findings[0].remedies[0].change.layers[1].activation, "tanh");
      });
    }
  });
}

test("the formula is found where only a training batch, under batch norm, is out of its range", async () => {
  const layers = [{ ...typed("sqrt(z + 2)"), norm: "batch", dropout: 0.2 }];
  const [{ message }] = await after(50, { layers, init: { scale: 0.01 } }, (trainer) => trainer.diagnose());
  assert.match(message, /^In epoch 1, the formula sqrt/);
});

test("a value that only rounding makes infinite ends the run too", async () => {
  const weights = [{ w: [[0, 0]], b: [12] }, { w: [[1]] }];
  assert.equal((await after(0, { layers: [typed("log(1 - tanh(z))", undefined, 1)], weights })).status, "diverged");
});

test("a remedy replaces the formula in every layer", async () => {
  const [{ remedies }] = await after(0, { layers: [typed("log(z)"), typed("log(z)")] }, (trainer) =>
    trainer.diagnose(),
  );
  assert.deepEqual(
    remedies[0].change.layers.map(({ activation }) => activation),
    ["tanh", "tanh"],
  );
});

test("a derivative that is not finite is named as such", async () => {
  const [{ message }] = await after(1, { layers: [typed("z^a", { a: 2 })] }, (trainer) => trainer.diagnose());
  assert.match(message, /gave a derivative that is not finite/);
});

test("a formula is not blamed for a learning rate that blows the run up", async () => {
  const experiment = {
    data: { kind: "plane" },
    layers: [typed("max(z, 0.5 * z)")],
    optimizer: { kind: "sgd", learningRate: 10 },
  };
  const [{ kind, message }] = await after(50, experiment, (trainer) => trainer.diagnose());
  assert.equal(kind, "diverged");
  assert.doesNotMatch(message, /formula/);
});

test("a run with formulas has the same bits however it is cut, and ends at the same epoch", async () => {
  const ending = { data: { kind: "spiral" }, layers: [{}, typed("sqrt(z + 3)")], optimizer: { learningRate: 0.02 } };
  for (const experiment of [SNAKE, ending]) {
    const state = (trainer) => [trainer.metrics(), trainer.save()];
    const cut = await after(0, experiment, (trainer) => {
      for (const _ of range(200)) {
        trainer.train(1);
        trainer.diagnose();
      }
      return state(trainer);
    });
    assert.deepEqual(cut, await after(200, experiment, state));
  }
});

test("Compare offers the base's formula first, gives it to every layer, and can vary what it learns", async () => {
  const base = { layers: [{ units: 2 }, typed("z * sigmoid(a * z)", { a: 2 })] };
  const [{ name, change }] = (await vary(base, [{ name: "activation" }])).variants;
  assert.equal(name, "Formula");
  assert.deepEqual(
    change.layers.map(({ units, learned }) => [units, learned]),
    [
      [2, { a: 2 }],
      [5, { a: 2 }],
    ],
  );
  const { variants } = await vary(base, [{ name: "layers.learned.a" }]);
  assert.deepEqual(
    variants.map(({ change }) => change.layers[1].learned),
    [{ a: 1 }, { a: 2 }, { a: 4 }],
  );
  assert.ok(!(await vary({}, [{ name: "activation" }])).factors[0].offered.includes("Formula"));
});

test("a challenge's locks hold its formulas, and an answer may type its own where that is allowed", async () => {
  const experiment = { data: { kind: "formula", formula: "x1 > x2", count: 40 }, layers: [typed("a * z", { a: 1 })] };
  const breaksLock = async (allow, change) => {
    const challenge = { experiment, allow, goal: { trainAccuracy: 0.9 }, epochs: 5 };
    return !(await checkChallenge(challenge, { ...experiment, ...change })).conditions[0].met;
  };
  const changes = [
    [["activation"], { layers: [typed("a * abs(z)", { a: 1 })] }],
    [["activation"], { layers: [typed("a * z", { a: 2 })] }],
    [["dataset", "ownData"], { data: { ...experiment.data, formula: "x1 > 0" } }],
  ];
  assert.equal(await breaksLock(["units"], {}), false);
  for (const [allow, change] of changes) {
    assert.equal(await breaksLock(allow, change), false);
    for (const locked of allow)
      assert.equal(await breaksLock(["units", ...allow.filter((name) => name !== locked)], change), true, locked);
  }
});

test("a layer's norm, dropout and skip change neither its activation's curve nor its formula", async () => {
  const plain = { units: 6, activation: "elu" };
  const layer = { ...plain, norm: "batch", dropout: 0.5, residual: true };
  assert.deepEqual(await asFormula(layer), await asFormula(plain));
  assert.deepEqual(await activationCurve({ layer }), await activationCurve({ layer: plain }));
});
