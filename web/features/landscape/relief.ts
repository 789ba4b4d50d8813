// What can be read off a map, and the sentences that say it.
import type { Point } from "../../../bindings/src/figures/marks.ts";
import { formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Landscape, Plane } from "../../../bindings/src/types/index.ts";
import { rowName } from "../../ui/unit-names.ts";

export interface Relief {
  lowest: number;
  highest: number;
  lowestAt: Point;
  isFlat: boolean;
}

/** Losses that differ by less than these shares count as equal, and as nearly equal. */
const EQUAL = 0.001;
const NEAR = 0.05;
/** Ground is level if its slope would lower the loss by less than this share over a tenth of the map. */
const LEVEL = 0.02;
const SHORTEST_STRETCH = 0.3;

export function reliefOf({ x, y, loss }: Landscape): Relief {
  const finite = loss.filter(Number.isFinite);
  const [lowest, highest] = [Math.min(...finite), Math.max(...finite)];
  const at = Math.max(0, loss.indexOf(lowest));
  const lowestAt: Point = [x[at % x.length] as number, y[Math.floor(at / x.length)] as number];
  return { lowest, highest, lowestAt, isFlat: !(highest > lowest * (1 + EQUAL)) };
}

/** How the ground lies around the network, which says why a run that is stuck is stuck. */
export function groundText({ x, here }: Landscape, { lowest, isFlat }: Relief): string {
  if (!Number.isFinite(here.loss ?? Number.NaN)) return "The network overflows at the dot.";
  const loss = formatNumber(here.loss);
  // Zooming in must not make a slope look level.
  const stretch = Math.max(SHORTEST_STRETCH, ((x.at(-1) as number) - (x[0] as number)) / 10);
  const isLevel = Math.hypot(...here.slope) * stretch < LEVEL * here.loss;
  const ground = isLevel ? ", on nearly level ground, where steps gain little" : "";
  const elsewhere = isFlat
    ? "It is about the same all over this map"
    : lowest > here.loss * (1 - NEAR)
      ? "Nowhere on this map is it much lower"
      : `At the ✕ it is ${formatNumber(lowest)}`;
  return `The loss is ${loss} at the dot${ground}. ${elsewhere}.`;
}

/** What the map is a map of, and what the path on it means. */
export function sliceText(map: Landscape, plane: Plane, mode: "pair" | "race" | "path"): string {
  if (plane.parameters <= 2) return "The network has no other parameters, so this is its whole loss surface.";
  if (mode === "path")
    return `This plane holds ${formatShare(map.share)} of the run's path. It is a slice through ${formatCount(plane.parameters)} dimensions: the line is a projection, and there may be a way down outside it.`;
  if (mode === "race") return "The racers move only these two parameters, and leave the network as it is.";
  const held = `All other parameters are held as they are at epoch ${formatCount(map.epoch)}.`;
  return map.share < 1 - EQUAL ? `${held} They moved too, so the run was on a different surface then.` : held;
}

export function sampleText(map: Landscape, race: Landscape | undefined, plane: Plane): string {
  const of = `of the ${formatCount(map.count)} training ${rowName(plane)}s`;
  const racers = race && race.rows !== map.rows ? formatCount(race.rows) : undefined;
  if (map.rows === map.count) return racers ? `The race scores a sample of ${racers} ${of}.` : "";
  return `It scores a sample of ${formatCount(map.rows)} ${of}${racers ? `, and the race ${racers}` : ""}.`;
}
