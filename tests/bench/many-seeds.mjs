import { compare, vary } from "../../dist/package/index.js";
import { launchChromium, linkTo, linkValue } from "../browser/support.mjs";
import { XOR, XOR_RIVALS } from "../node/support.mjs";
import { withPage } from "./on-page.mjs";
import { brain } from "./peers/brain.mjs";
import { convnet } from "./peers/convnet.mjs";
import { synaptic } from "./peers/synaptic.mjs";
import { figure, table, times, verdict } from "./report.mjs";
import { medianMs, race, summarize } from "./timing.mjs";
import { workload } from "./workloads.mjs";

const PLAN = { variants: XOR_RIVALS, seeds: 200, epochs: 5000 };

/** From the change of a field to the last run on show, with the workers' start. */
async function onPage(ui) {
  const samples = [];
  for (let round = 1; round <= 7; round++) {
    const time = await ui.field("Epochs").evaluate(
      async (field, epochs) => {
        const isRunning = () => field.getRootNode().querySelector("progress") !== null;
        while (isRunning()) await new Promise(requestAnimationFrame);
        const start = performance.now();
        field.value = epochs;
        field.dispatchEvent(new Event("change"));
        do await new Promise(requestAnimationFrame);
        while (isRunning());
        return performance.now() - start;
      },
      PLAN.epochs + (round % 2),
    );
    samples.push(time);
  }
  return summarize(samples).median;
}

/** A network for each of our runs, trained for as many epochs as ours was, with its loss looked at after each. */
async function inLoop(peer, result) {
  const start = performance.now();
  for (const [index, { runs }] of result.variants.entries()) {
    const { activation } = XOR_RIVALS[index].change.layers[0];
    const problem = workload({ shape: [2, 2, 1], activation, rows: 4, batchSize: 4 });
    for (const { epoch } of runs) {
      const network = await peer.create(problem);
      for (let done = 0; done < epoch; done++) {
        network.train(1);
        network.loss();
      }
    }
  }
  return performance.now() - start;
}

export async function seeds() {
  const browser = await launchChromium();
  const page = await withPage(browser, `${linkTo(XOR)}&compare=${linkValue(PLAN)}`, onPage);
  await browser.close();
  const result = await compare({ base: XOR, ...PLAN });
  const inNode = await medianMs(() => compare({ base: XOR, ...PLAN }, { threads: 1 }), 5);
  const peers = [];
  for (const peer of [synaptic, convnet, brain]) {
    peers.push([peer.name, Math.min(await inLoop(peer, result), await inLoop(peer, result))]);
  }
  const fastest = Math.min(...peers.map(([, time]) => time));
  table(
    "2 variants × 200 seeds × up to 5,000 epochs of XOR",
    ["where", "milliseconds", "over the fastest peer", "target"],
    [
      [
        "the page",
        figure(page),
        times(fastest / page),
        `1 s ${verdict(page < 1000)}; 3× ${verdict(fastest / page >= 3)}`,
      ],
      [
        "`compare` under Node, on one core",
        figure(inNode),
        times(fastest / inNode),
        `3× ${verdict(fastest / inNode >= 3)}`,
      ],
      ...peers.map(([name, time]) => [name, figure(time), "", ""]),
    ],
  );
}

/** Each time includes the start and the end of its threads. */
export async function cores() {
  const { variants } = await vary({}, [{ name: "activation" }]);
  const jobs = [
    ["4 activations × 200 seeds × 300 epochs of the circle", { variants, seeds: 200, epochs: 300 }, 1.8],
    ["the same on 30 seeds, as one click gives", { variants, seeds: 30, epochs: 300 }],
    ["the same on 2 seeds, which starts no thread", { variants, seeds: 2, epochs: 300 }],
  ];
  const rows = [];
  for (const [name, spec, target] of jobs) {
    const samplers = [1, 2].map((threads) => () => medianMs(() => compare(spec, { threads }), 1));
    const [one, two] = (await race(samplers, { rounds: 7, seconds: 60 })).map(({ median }) => median);
    const aim = target ? `${target}× ${verdict(one / two >= target)}` : "";
    rows.push([name, figure(one), figure(two), times(one / two), aim]);
  }
  table("`compare` under Node, in milliseconds", ["job", "one core", "two cores", "gain", "target"], rows);
}
