// The kinds of picture that a lesson's card can have. Each is one of the page's own figures, without its labels.
import { range } from "d3-array";
import type { Engine } from "../../../bindings/src/engine.ts";
import { answerMark, curveMark, pointMarks, shading } from "../../../bindings/src/figures/decision.ts";
import { layOut } from "../../../bindings/src/figures/diagram-layout.ts";
import { group, type Mark, type Size, segment } from "../../../bindings/src/figures/marks.ts";
import { inkHeatmap, pictureMark } from "../../../bindings/src/figures/pictures.ts";
import { classColour, type Theme } from "../../../bindings/src/figures/theme.ts";
import { tileMarks } from "../../../bindings/src/figures/tiles.ts";
import { wireMarks, wires } from "../../../bindings/src/figures/wires.ts";
import { type OpenStep, openLesson } from "../../../bindings/src/lesson.ts";
import type { Trainer } from "../../../bindings/src/trainer.ts";
import type { Experiment, Layer, Lesson, ParameterChoice } from "../../../bindings/src/types/index.ts";
import { axesOf, contourMarks, pathMarks, raceMarks } from "../landscape/drawing.ts";
import { reliefOf } from "../landscape/relief.ts";

export type Drawing = (size: Size, theme: Theme) => Mark[];
/** It does the arithmetic once, and gives a drawing for any size and theme. */
export type Sketch = (engine: Engine, lesson: Lesson) => Drawing;

const sceneOf = (engine: Engine, lesson: Lesson, step: number) =>
  openLesson(engine, lesson).steps[step - 1]?.experiment;

function trained<Result>(
  engine: Engine,
  run: Experiment | undefined,
  epochs: number,
  read: (trainer: Trainer) => Result,
) {
  const trainer = engine.createTrainer(run);
  try {
    trainer.train(epochs);
    return read(trainer);
  } finally {
    trainer.dispose();
  }
}

const planeAndPicture = (trainer: Trainer) => [trainer.plane(), trainer.picture({ side: 48, tileSide: 12 })] as const;

/** The network's answer, under the training points. */
export function answer(step: number, epochs: number): Sketch {
  return (engine, lesson) => {
    const [plane, { surface }] = trained(engine, sceneOf(engine, lesson, step), epochs, planeAndPicture);
    const { points } = plane.train;
    const style = { radius: points.length < 20 ? 3.5 : 1.5, outline: false };
    return (size, theme) => [
      ...(plane.axes.length === 2 ? [{ kind: "heatmap", size, heatmap: shading(surface, plane, theme) } as const] : []),
      ...pointMarks(size, plane, points, theme, style),
      answerMark(size, surface, plane, theme),
    ];
  };
}

/** The diagram's tiles and wires. */
export function network(step: number, epochs: number): Sketch {
  return (engine, lesson) => {
    const [plane, picture] = trained(engine, sceneOf(engine, lesson, step), epochs, planeAndPicture);
    return (size, theme) => {
      const layout = layOut(picture, plane, size);
      return [...wireMarks(wires(picture, layout), theme), ...tileMarks(layout, picture, plane, theme)];
    };
  };
}

const MARGIN = 8;
/** By then the three racers are well apart. */
const RACE_STEPS = 30;

/** Curves on one scale, over a level line at zero. */
function curves(lines: Float32Array[], low: number, high: number): Drawing {
  return ({ width, height }, theme) => {
    const inner = { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
    const zero = (inner.height * high) / (high - low);
    const marks = lines.map((line, at) =>
      curveMark(inner, line, { name: "", low, high }, { stroke: classColour(theme, (at + 1) % 3), width: 2.2 }),
    );
    return [group([MARGIN, MARGIN], [segment([0, zero], [inner.width, zero], { stroke: theme.muted }), ...marks])];
  };
}

/** The training loss by epoch, under each of these changes. */
export function losses(step: number, epochs: number, changes: Experiment[]): Sketch {
  const lossByEpoch = (trainer: Trainer) =>
    Float32Array.from(range(epochs), () => {
      const { trainLoss } = trainer.metrics();
      trainer.train(1);
      return trainLoss ?? 0;
    });
  return (engine, lesson) => {
    const scene = { ...sceneOf(engine, lesson, step), goal: {} };
    const lines = changes.map((change) => trained(engine, { ...scene, ...change }, 0, lossByEpoch));
    return curves(lines, 0, Math.max(...lines.flatMap((line) => [...line])));
  };
}

/** The Landscape over the first unit's first two parameters, with the run's path or with the step's race. */
export function contours(step: number, epochs: number, second: Pick<ParameterChoice, "name" | "input">): Sketch {
  return (engine, lesson) => {
    const { experiment, landscape } = openLesson(engine, lesson).steps[step - 1] as OpenStep;
    const request = {
      ...landscape,
      axes: [
        { layer: 0, unit: 0, name: "w", input: 0 },
        { layer: 0, unit: 0, ...second },
      ],
      side: 32,
    };
    const map = trained(engine, experiment, epochs, (trainer) => trainer.landscape(request));
    return (size, theme) => [
      ...contourMarks(size, map, reliefOf(map), theme),
      ...(landscape?.race
        ? raceMarks(size, axesOf(map), map.race, RACE_STEPS, theme)
        : pathMarks(size, axesOf(map), map, theme)),
    ];
  };
}

export function activations(...layers: Layer[]): Sketch {
  return (engine) => {
    const lines = layers.map((layer) => engine.curve({ layer, from: -3, to: 2, points: 60 }).value);
    const values = lines.flatMap((line) => [...line]);
    return curves(lines, Math.min(...values), Math.max(...values));
  };
}

/** Pen strokes for 7, 2, 4 and 3, as x, y, x, y, … The real digits are large files, which the list does not load. */
const STROKES = [
  [0, 1, 7, 0, 3, 10],
  [1, 2, 3, 0, 6, 1, 6, 4, 0, 10, 8, 9],
  [2, 0, 0, 6, 7, 5, 6, 1, 5, 11],
  [1, 1, 5, 0, 6, 3, 3, 5, 7, 6, 6, 9, 0, 10],
];

/** Drawn digits, as the pixels that a network gets of them. */
export const digits: Sketch = (engine) => {
  const image = { width: 28, height: 28 };
  const inputs = [0, 1].map((level) => Array(image.width * image.height).fill(level));
  const data = { kind: "table", task: "classification", image, inputs, targets: [0, 1], testFraction: 0 } as const;
  const pictures = trained(engine, { data, layers: [] } as Experiment, 0, (trainer) =>
    STROKES.map((points) => trainer.look({ strokes: [{ points }], evidence: false }).pixels),
  );
  return ({ width }, theme) =>
    pictures.map((pixels, at) =>
      pictureMark([((at % 2) * width) / 2, ((at >> 1) * width) / 2], width / 2, inkHeatmap(pixels, image, theme)),
    );
};
