// What the playground beside a step shows.
import type { OpenStep } from "../../../bindings/src/lesson.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { ControlEntry } from "../../../bindings/src/types/index.ts";

const PICTURES = ["diagram", "plot", "showTest"];

/** What a step shows without being asked to. */
export const USUAL_CONTROLS = [...PICTURES, "play", "reset", "speed", "readout", "curves", "trend"];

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
export const isStill = ({ kind, still }: Pick<OpenStep, "kind" | "still">): boolean => kind === "predict" || !!still;

/** A still step has no tools, unless it points at them. */
export const showsTools = (step: Pick<OpenStep, "kind" | "still" | "point">): boolean =>
  !isStill(step) || !!step.point?.includes("inspect");

export function setupOf(step: OpenStep, allControls: ControlEntry[]): Setup {
  const { experiment, compare, challenge, controls = [], point = [], open, landscape } = step;
  const tools = showsTools(step) && { open, landscape };
  if (isStill(step)) return { experiment, challenge, ...tools, hide: allBut([...PICTURES, ...point], allControls) };
  const wanted = [...USUAL_CONTROLS, ...controls, ...point, ...(challenge?.allow ?? [])];
  // Weights are set by hand in the inspector.
  if (wanted.includes("weights")) wanted.push("inspect");
  // These two are set in the Training panel, which is there only while it has a control of its own.
  if (wanted.includes("validationFraction") || wanted.includes("labelNoise")) wanted.push("learningRate");
  return { experiment, compare, challenge, ...tools, hide: allBut(wanted, allControls) };
}
