/** `notch` is a star's inner radius, `turn` is in degrees, and `scale` evens out the areas. */
const SHAPES = [
  { corners: 4, notch: 0, turn: 45, scale: 1.22 },
  { corners: 24, notch: 0, turn: 0, scale: 1 },
  { corners: 3, notch: 0, turn: 0, scale: 1.4 },
  { corners: 4, notch: 0, turn: 0, scale: 1.3 },
  { corners: 3, notch: 0, turn: 180, scale: 1.4 },
  { corners: 5, notch: 0.5, turn: 0, scale: 1.5 },
  { corners: 4, notch: 0.42, turn: 45, scale: 1.6 },
  { corners: 5, notch: 0, turn: 0, scale: 1.15 },
] as const;
/** Classes after the eighth take the same shapes, stretched or leaning. */
const DISTORTIONS = [
  [1, 1, 0],
  [1.45, 0.7, 0],
  [0.7, 1.45, 0],
  [1, 1, 0.7],
] as const;

/** The symbol of class 1, and of every target that is a number. */
export const CIRCLE = 1;

/** The outline of a class's symbol around the origin, as an SVG path. */
export function symbolPath(index: number, radius: number): string {
  const r = radius.toFixed(2);
  if (index === CIRCLE) return `M0 ${r}A${r} ${r} 0 0 0 0 -${r}A${r} ${r} 0 0 0 0 ${r}Z`;
  const { corners, notch, turn, scale } = SHAPES[index % SHAPES.length] ?? SHAPES[0];
  const [wide, tall, lean] = DISTORTIONS[Math.floor(index / SHAPES.length)] ?? DISTORTIONS[0];
  const count = notch ? 2 * corners : corners;
  const points = Array.from({ length: count }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / count + turn / 360);
    const reach = radius * scale * (notch && corner % 2 ? notch : 1);
    const y = -reach * Math.cos(angle) * tall;
    return `${(reach * Math.sin(angle) * wide - lean * y).toFixed(2)} ${y.toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

/** The more points share a plot of this width, the smaller each is drawn. */
export function symbolRadius(width: number, count: number, dimensions: number): number {
  return Math.min(7, Math.max(1.6, width / (12 + 4.4 * Math.sqrt(count) + (dimensions === 1 ? 24 : 0))));
}
