/** The first screen has two charts. With more, each is redrawn less often, and the plots keep up with the screen. */
const TURNS_PER_REFRESH = 2;

const waiting = new Map<object, () => void>();
let turnsTaken = 0;

function serve(): void {
  for (const [owner, draw] of waiting) {
    if (turnsTaken === TURNS_PER_REFRESH) return;
    if (turnsTaken++ === 0) requestAnimationFrame(beginRefresh);
    waiting.delete(owner);
    draw();
  }
}

function beginRefresh(): void {
  turnsTaken = 0;
  serve();
}

/** Draws now, or at a coming refresh of the screen. An owner that is waiting keeps its place, with the newer drawing. */
export function inTurn(owner: object, draw: () => void): void {
  waiting.set(owner, draw);
  serve();
}
