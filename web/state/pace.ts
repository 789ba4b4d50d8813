/** How fast a run plays: slowly at first and then faster, at most so many epochs a second, or without a limit. */
export type Speed = "rising" | number | "turbo";

export const SPEEDS: Speed[] = ["rising", 0.1, 1, 3, 10, 30, 100, 1000, "turbo"];

/**
 * A run changes fastest at its start, so a rising speed shows that slowly. Of `pictures`, if it trains on so many,
 * the first few thousand teach it the most, and they take about a second.
 */
export function epochsPerSecond(speed: Exclude<Speed, "turbo">, epoch: number, pictures?: number): number {
  if (speed !== "rising") return speed;
  const usual = Math.min(5 + epoch / 2, 120);
  return pictures ? Math.min(usual, 1500 / pictures + 1.6 * epoch, 50_000 / pictures) : usual;
}

/**
 * How far Turbo may go before the next frame. A small network does thousands of epochs in one slice, and
 * would otherwise skip the whole fall of its curve, and pause long after it had levelled off.
 */
export function turboTarget(epoch: number): number {
  return Math.ceil(1.4 * epoch) + 5;
}

/** A page that has just been hidden gets no more animation frames, and must still be able to answer `step`. */
export function nextScreenRefresh(): Promise<number> {
  return new Promise((resolve) => {
    const done = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      resolve(performance.now());
    };
    const frame = requestAnimationFrame(done);
    const timer = setTimeout(done, 100);
  });
}
