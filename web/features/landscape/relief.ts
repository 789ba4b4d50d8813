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

/** The dot counts too, since it may lie lower than any point of the grid. It wins a tie in the digits on show. */
export function reliefOf({ x, y, loss, here }: Landscape): Relief {
  const finite = loss.filter(Number.isFinite);
  const lowest = Math.min(...finite, ...[here.loss].filter(Number.isFinite));
  // A dot that has flown off the map would leave no contour on it.
  const highest = Math.max(...finite, lowest);
  const at = formatNumber(lowest) === formatNumber(here.loss) ? -1 : loss.indexOf(lowest);
  const lowestAt: Point =
    at < 0 ? [here.x, here.y] : [x[at % x.length] as number, y[Math.floor(at / x.length)] as number];
  return { lowest, highest, lowestAt, isFlat: !(lowest < highest) || formatNumber(lowest) === formatNumber(highest) };
}

function downhillText(gain: number): string {
  const share = gain < 0.0001 ? "less than 0.01%" : gain < 0.01 ? `${(100 * gain).toPrecision(1)}%` : formatShare(gain);
  return ` The best step straight downhill lowers it by ${share}.`;
}

/** What was measured around the network, which shows why a run that is stuck is stuck. */
export function groundText({ here, downhill, loss: grid }: Landscape, { lowest, isFlat }: Relief): string {
  if (!Number.isFinite(here.loss)) return "The network overflows at the dot.";
  const [loss, least] = [formatNumber(here.loss), formatNumber(lowest)];
  const elsewhere = () => {
    if (isFlat && !grid.every(Number.isFinite)) return ", and it overflows around there";
    if (isFlat) return least === loss ? " and all over this map" : `, and ${least} all over this map`;
    // The true lowest point usually lies between those of the grid.
    return least === loss
      ? ", the lowest that was measured on this map"
      : `. The lowest measured is ${least}, at the ✕`;
  };
  return `The loss is ${loss} at the dot${elsewhere()}.${downhill === null ? "" : downhillText(downhill)}`;
}

/** What the map is a map of, and what the path on it means. */
export function sliceText(map: Landscape, plane: Plane, mode: "pair" | "race" | "path"): string {
  if (plane.parameters <= 2) return "The network has no other parameters, so this is its whole loss surface.";
  if (mode === "path")
    return `This plane holds ${formatShare(map.share)} of the run's path. It is a slice through ${formatCount(plane.parameters)} dimensions: the line is a projection, and there may be a way down outside it.`;
  if (mode === "race") return "The racers move only these two parameters, and leave the network as it is.";
  const held = `All other parameters are held as they are at epoch ${formatCount(map.epoch)}.`;
  return formatNumber(map.share) !== formatNumber(1)
    ? `${held} They moved too, so the run was on a different surface then.`
    : held;
}

export function sampleText(map: Landscape, race: Landscape | undefined, plane: Plane): string {
  const of = `of the ${formatCount(map.count)} training ${rowName(plane)}s`;
  const racers = race && race.rows !== map.rows ? formatCount(race.rows) : undefined;
  if (map.rows === map.count) return racers ? `The race scores a sample of ${racers} ${of}.` : "";
  return `It scores a sample of ${formatCount(map.rows)} ${of}${racers ? `, and the race ${racers}` : ""}.`;
}
