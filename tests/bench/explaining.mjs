// How often `explain` is right. docs/diagnosis.md gives the method.
import { createTrainer, explain } from "../../dist/package/index.js";
import { drawSetting, drawsFrom, FAULTS } from "./planted-faults.mjs";
import { table, verdict } from "./report.mjs";

/** The cases below this number were used to tune the diagnosis. */
const FIRST_CASE = 100_000;
const CASES = 600;
const SHARE_WITHOUT_FAULT = 0.25;
/** A setting is healthy if it gains this share of what knowing the data's rule gains over guessing. */
const HEALTHY = 0.85;
/** A fault does harm if it loses this share of what the healthy twin gains over guessing. */
const HARM = 0.2;
const FRESH_SEEDS = [1000, 2000, 3000];

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

/** The share of guessing's errors on the test rows that a run avoids, with each class counted alike. At least 0. */
function skillOf(trainer) {
  if (trainer.metrics().status === "diverged") return 0;
  const { confusion, regression } = trainer.outcomes();
  if (regression) return Math.max(0, regression.rSquared);
  const found = confusion.flatMap((row, label) => (sum(row) > 0 ? row[label] / sum(row) : []));
  return Math.max(0, (mean(found) - 1 / found.length) / (1 - 1 / found.length));
}

async function trained(experiment, epochs, use = skillOf) {
  const trainer = await createTrainer(experiment);
  trainer.train(epochs);
  const result = use(trainer);
  trainer.dispose();
  return result;
}

const onFreshSeeds = async (experiment, epochs) =>
  mean(await Promise.all(FRESH_SEEDS.map((step) => trained({ ...experiment, seed: experiment.seed + step }, epochs))));

/** A healthy setting, with one fault or none. The fault is chosen first, so that each is about as common. */
async function drawCase(number) {
  const draw = drawsFrom(number);
  const name = draw.chance(SHARE_WITHOUT_FAULT) ? undefined : draw.pick(Object.keys(FAULTS));
  for (let unhealthy = 0; ; ) {
    const setting = drawSetting(draw);
    const planted = name ? FAULTS[name].plant(draw, setting) : {};
    if (!planted) continue;
    if ((await trained(setting.experiment, setting.epochs)) >= HEALTHY * setting.ceiling) {
      return { name, unhealthy, ...setting, faulty: { ...setting.experiment, ...planted } };
    }
    unhealthy++;
  }
}

async function judgeCase(number) {
  const { name, unhealthy, experiment, faulty, epochs } = await drawCase(number);
  const [own, instant] = await trained(faulty, epochs, (trainer) => [skillOf(trainer), trainer.diagnose()]);
  const findings = await explain(faulty, { epochs });
  const result = { number, name, unhealthy, faulty, epochs, own, instant, findings };
  if (!name) return result;

  const { kinds, key, mended, hasNoRemedy } = FAULTS[name];
  const twin = mended ? { ...faulty, ...mended } : experiment;
  const [healthy, poor] = [await onFreshSeeds(twin, epochs), await onFreshSeeds(faulty, epochs)];
  const didHarm = own <= (1 - HARM) * (await trained(twin, epochs)) && poor <= (1 - HARM) * healthy;
  const [{ kind, remedies = [] } = {}] = findings;
  const isNamed = kinds.includes(kind) && (!key || key in (remedies[0]?.change ?? {}));
  const remedied = didHarm && remedies[0] ? await onFreshSeeds({ ...faulty, ...remedies[0].change }, epochs) : poor;
  const closesGap = hasNoRemedy ? undefined : didHarm && remedied - poor >= (healthy - poor) / 2;
  return { ...result, healthy, poor, remedied, didHarm, isNamed, closesGap };
}

function rate(cases, test) {
  const count = cases.filter(test).length;
  return [`${count} of ${cases.length}`, `${((100 * count) / cases.length).toFixed(1)}%`, count / cases.length];
}

function reportCases(cases) {
  const planted = cases.filter(({ name }) => name);
  const harmful = planted.filter(({ didHarm }) => didHarm);
  const harmless = planted.filter(({ didHarm }) => !didHarm);
  const mendable = harmful.filter(({ closesGap }) => closesGap !== undefined);
  const healthy = cases.filter(({ name }) => !name);
  const agrees = ({ instant, findings }) => instant[0]?.kind === findings[0]?.kind;
  const row = (words, [count, percent, share], target = "", isMet) => [
    words,
    count,
    percent,
    isMet ? `${target} ${verdict(isMet(share))}` : "",
  ];
  const atLeast95 = ["95%", (share) => share >= 0.95];
  table(
    `\`explain\` on ${cases.length} random settings (${sum(cases.map(({ unhealthy }) => unhealthy))} more were drawn, and were not healthy)`,
    ["measure", "cases", "rate", "target"],
    [
      row(
        "a harmful fault is named first",
        rate(harmful, ({ isNamed }) => isNamed),
        ...atLeast95,
      ),
      row(
        "its first remedy closes half the gap",
        rate(mendable, ({ closesGap }) => closesGap),
        ...atLeast95,
      ),
      row(
        "a healthy run gets a finding",
        rate(healthy, ({ findings }) => findings.length > 0),
        "under 2%",
        (share) => share < 0.02,
      ),
      row(
        "a healthy run gets one from `diagnose`",
        rate(healthy, ({ instant }) => instant.length > 0),
      ),
      row(
        "a harmless fault is named first",
        rate(harmless, ({ isNamed }) => isNamed),
      ),
      row(
        "a harmless fault gets no finding",
        rate(harmless, ({ findings }) => findings.length === 0),
      ),
      row("`diagnose` agrees, on harmful faults", rate(harmful, agrees)),
      row("`diagnose` agrees, on all settings", rate(cases, agrees)),
    ],
  );
  table(
    "By fault",
    ["fault", "planted", "harmful", "named first", "half the gap closed", "`diagnose` agrees"],
    Object.keys(FAULTS).map((fault) => {
      const own = harmful.filter(({ name }) => name === fault);
      const counts = [({ isNamed }) => isNamed, ({ closesGap }) => closesGap, agrees].map(
        (test) => own.filter(test).length,
      );
      if (FAULTS[fault].hasNoRemedy) counts[1] = "";
      return [fault, planted.filter(({ name }) => name === fault).length, own.length, ...counts];
    }),
  );
}

export async function explaining() {
  const cases = [];
  for (let number = FIRST_CASE; number < FIRST_CASE + CASES; number++) cases.push(await judgeCase(number));
  reportCases(cases);
}
