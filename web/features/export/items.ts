import { EXPORT_FORMATS } from "../../../bindings/src/export/formats.ts";
import { curveFigure } from "../../../bindings/src/figures/curves.ts";
import { decisionFigure } from "../../../bindings/src/figures/decision.ts";
import { wholeNetwork } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Figure } from "../../../bindings/src/figures/frame.ts";
import { networkFigure } from "../../../bindings/src/figures/network.ts";
import { outcomesFigure } from "../../../bindings/src/figures/outcomes.ts";
import { toSvg } from "../../../bindings/src/figures/svg.ts";
import type { RemoteRun } from "../../state/runner.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import type { AtEpoch, FileKind, Written } from "../../state/worker/reports.ts";
import type { Shown } from "../../ui/context.ts";
import { outcomesSide } from "../outcomes/state.ts";
import { lookRequest, ON_WALL, sideOf } from "../pictures/state.ts";
import { isLogScale, showsTestPoints } from "../train/state.ts";

export interface Product extends Written {
  figure?: { svg: string; width: number; height: number };
}

/** Something that the menu can write. */
export interface Item {
  label: string;
  group: string;
  file: string;
  description: string;
  /** Sharing it shares the data. */
  holdsRows?: boolean;
  write(store: Store, shown: Shown): Promise<AtEpoch<Product>>;
}

const inWorker = (kind: FileKind) => (store: Store) =>
  store.run.ask(({ reports }) => reports.file(kind, store.state.curve));

const MODELS = EXPORT_FORMATS.map(({ name, label, extension, description }): Item => {
  // A script named keras.py or torch.py would import itself.
  const file = extension === "py" ? `network_${name}.py` : `network.${extension}`;
  return { label, group: "Model", file, description, holdsRows: extension === "py", write: inWorker(name) };
});

const FILES: Item[] = [
  {
    label: "Recipe",
    group: "Experiment",
    file: "experiment.json",
    description: "The settings, the seed, the data and the changes made so far. Open it to repeat this run.",
    write: inWorker("recipe"),
  },
  {
    label: "Trained",
    group: "Experiment",
    file: "trained.json",
    description: "The settings and the data with the weights as they are now. Open it to predict, or to train on.",
    write: inWorker("trained"),
  },
  {
    label: "Data",
    group: "CSV",
    file: "data.csv",
    description: "Every row in its own units, marked as train or test.",
    write: inWorker("data"),
  },
  {
    label: "Curves",
    group: "CSV",
    file: "curves.csv",
    description: "The loss, and any accuracy, at the epochs that the curves have passed through so far.",
    write: inWorker("curves"),
  },
];

/** A picture is drawn from what `ask` gets of the run, because the frame on show may have a unit switched off. */
function picture<Value>(
  label: string,
  name: string,
  ask: (run: RemoteRun, state: State, shown: Shown) => Promise<AtEpoch<Value>>,
  draw: (answer: AtEpoch<Value>, state: State, shown: Shown) => Figure | Promise<Figure>,
): Item {
  const write = async (store: Store, shown: Shown) => {
    const answer = await store.run.ask((run) => ask(run, store.state, shown));
    const figure = await draw(answer, store.state, shown);
    const svg = toSvg(figure);
    return { epoch: answer.epoch, value: { blob: new Blob([svg]), figure: { ...figure, svg } } };
  };
  const description = "On white, for a report. SVG stays sharp at any size, and PNG goes anywhere.";
  return { label, group: "Picture", file: `${name}.svg`, description, write };
}

const askPicture = ({ reports }: RemoteRun, state: State, { experiment, plane }: Shown) =>
  reports.picture(wholeNetwork(experiment, plane), plane.image && lookRequest(state, plane));

const DECISION = picture("Decision plot", "decision-plot", askPicture, ({ epoch, value }, state, { plane }) =>
  decisionFigure(plane, value.surface, epoch, showsTestPoints(state)),
);
const NETWORK = picture("Network", "network", askPicture, async ({ value }, _, { experiment, plane }) =>
  value.look
    ? (await import("../pictures/views.ts")).pictureNetworkFigure(experiment, plane, value, value.look)
    : networkFigure(experiment, plane, value),
);
const WALL = picture(
  "Mistakes",
  "mistakes",
  ({ reports }, state, { plane }) => reports.wall({ side: sideOf(state, plane), count: ON_WALL }),
  async ({ epoch, value }, _, { plane }) => (await import("../pictures/views.ts")).wallFigure(plane, value, epoch),
);
const curvePicture = (kind: "Loss" | "Accuracy") =>
  picture(
    kind,
    kind.toLowerCase(),
    ({ reports }, { curve }) => reports.curve(curve),
    ({ value }, state, { frame }) => curveFigure(value, kind, isLogScale(state), undefined, frame.best, frame.trend),
  );
const outcomesPicture = (label: string, name: string) =>
  picture(
    label,
    name,
    ({ reports }, state, { plane }) => reports.outcomes((plane.image ? sideOf : outcomesSide)(state, plane)),
    ({ value }, _, { plane }) => outcomesFigure(plane, value),
  );

const ALWAYS = [...MODELS, ...FILES, DECISION, NETWORK, curvePicture("Loss")];
const FOR_CLASSES = [...ALWAYS, curvePicture("Accuracy"), outcomesPicture("Confusion matrix", "confusion-matrix")];
const FOR_NUMBERS = [...ALWAYS, outcomesPicture("Predicted v. actual", "predicted-against-actual")];

export function itemsFor({ plane, experiment: { data } }: Shown): Item[] {
  // An experiment's file holds the whole of its table, hidden test rows included.
  const isFit = ({ group }: Item) => group !== "Experiment" || !(data.hideTest && data.kind === "table");
  const items = (plane.classes.length > 0 ? FOR_CLASSES : FOR_NUMBERS).filter(isFit);
  // Pictures have no plane, and are too many numbers for a CSV file.
  return plane.image
    ? items.filter(({ file }) => file !== "data.csv").map((item) => (item === DECISION ? WALL : item))
    : items;
}
