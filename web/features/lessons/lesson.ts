import type { ComparisonSetup, Setup } from "../../../bindings/src/setup.ts";
import type { ControlEntry, Experiment } from "../../../bindings/src/types/index.ts";

export interface Choice {
  text: string;
  feedback: string;
  right?: boolean;
}

export interface Step {
  kind: "predict" | "run" | "explain" | "try";
  /** Paragraphs, in which *starred* words are bold. */
  text: string[];
  choices?: Choice[];
  /** Starts a new scene. Its keys replace those of the lesson's experiment. */
  experiment?: Experiment;
  compare?: ComparisonSetup;
  /** This step's playground is only to be looked at. */
  still?: boolean;
  /** These two hold until a later step replaces them, or starts a new scene. */
  controls?: string[];
  open?: string[];
}

/** docs/lessons.md describes the file that this is read from. */
export interface Lesson {
  name: string;
  title: string;
  summary: string;
  experiment: Experiment;
  steps: Step[];
}

const PICTURES = ["diagram", "plot", "showTest"];
const PLAYER = ["play", "reset", "speed", "readout"];
const COURSE_OF_RUN = ["curves", "trend"];

/** These tools open below the network, and have to be in sight together with it. */
export const hasWideTool = ({ open = [] }: Pick<Setup, "open">): boolean => open.some((tool) => tool !== "unit");

/** The step that started the scene which this one is in. */
export const sceneStart = ({ steps }: Lesson, at: number): number =>
  steps.slice(0, at + 1).findLastIndex((step) => step.experiment);

/** Every control that is not wanted, and neither holds a wanted one nor lies inside one. */
function allBut(wanted: string[], controls: ControlEntry[]): string[] {
  const lineage = (name: string): string[] => {
    const parent = controls.find((control) => control.name === name)?.parent;
    return parent ? [name, ...lineage(parent)] : [name];
  };
  const holders = wanted.flatMap(lineage);
  const isKept = (name: string) => holders.includes(name) || lineage(name).some((part) => wanted.includes(part));
  return controls.map(({ name }) => name).filter((name) => !isKept(name));
}

/** While the student predicts, the playground shows the network but cannot give the answer away. */
export const isStill = ({ kind, still }: Step): boolean => kind === "predict" || still === true;

/** The playground beside a step. */
export function setupOf(lesson: Lesson, at: number, allControls: ControlEntry[]): Setup {
  const scene: Step = Object.assign({}, ...lesson.steps.slice(sceneStart(lesson, at), at + 1));
  const { compare, controls = [], open } = scene;
  const experiment = { ...lesson.experiment, ...scene.experiment };
  if (isStill(lesson.steps[at] as Step)) return { experiment, hide: allBut(PICTURES, allControls) };
  const wanted = [...PICTURES, ...PLAYER, ...(hasWideTool(scene) ? [] : COURSE_OF_RUN), ...controls];
  return { experiment, compare, open, hide: allBut(wanted, allControls) };
}
