/** Epochs a second. A run changes fastest at its start, so that is shown slowly, and the pace then picks up. */
export function epochsPerSecond(epoch: number, speed: number): number {
  return speed * Math.min(5 + epoch / 2, 120);
}

/** The same for so many training pictures. Most is learned from the first few thousand, so they take about a second. */
export function epochsOfPicturesPerSecond(position: number, speed: number, count: number): number {
  return Math.min(epochsPerSecond(position, speed), speed * Math.min(1500 / count + 1.6 * position, 50_000 / count));
}

export const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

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
