import { tsImport } from "tsx/esm/api";
import { after, range } from "./support.mjs";

const load = (name) => tsImport(`../../bindings/src/figures/${name}.ts`, import.meta.url);
const modules = await Promise.all(
  ["curves", "decision", "network", "picture-network", "outcomes", "pictures", "svg"].map(load),
);
const { curveFigure, decisionFigure, networkFigure, outcomesFigure, pictureNetworkFigure, toSvg, wallFigure } =
  Object.assign({}, ...modules);

export { toSvg };

/** What the figures need of a short run on a few points. */
function run(kind, grids) {
  return after(0, { seed: 1, data: { kind, count: 16 }, layers: [{ units: 2 }] }, (trainer) => {
    const curve = range(9).map((epoch) => {
      trainer.seek(5 * epoch);
      return trainer.metrics();
    });
    const [experiment, plane, picture] = [trainer.experiment(), trainer.plane(), trainer.picture(grids)];
    return {
      curve,
      decision: decisionFigure(plane, picture.surface, trainer.epoch),
      network: networkFigure(experiment, plane, picture),
      outcomes: outcomesFigure(plane, trainer.outcomes()),
    };
  });
}

function runOnDigits() {
  const experiment = { data: { kind: "digits", count: 40, testCount: 3 }, layers: [{ units: 1 }, { units: 1 }] };
  return after(1, experiment, (trainer) => ({
    "network-of-pictures": pictureNetworkFigure(
      trainer.experiment(),
      trainer.plane(),
      trainer.picture(),
      trainer.look(),
    ),
    mistakes: wallFigure(trainer.plane(), trainer.wall(), trainer.epoch),
  }));
}

/** A seeded example of each figure, by name. `grids` may ask `picture` for fewer cells. */
export async function exampleFigures(grids) {
  const [classes, heights, curve] = await Promise.all(["blobs", "plane", "sine"].map((kind) => run(kind, grids)));
  return {
    "decision-classes": classes.decision,
    "decision-values": heights.decision,
    "decision-curve": curve.decision,
    network: heights.network,
    "network-one-input": curve.network,
    loss: curveFigure(classes.curve, "Loss"),
    "loss-log": curveFigure(classes.curve, "Loss", true),
    accuracy: curveFigure(classes.curve, "Accuracy"),
    "confusion-matrix": classes.outcomes,
    "predicted-against-actual": heights.outcomes,
    ...(await runOnDigits()),
  };
}
