/** Safari refuses more than 100 writes of the address in 10 seconds. A burst and the refill come to 80. */
const BURST = 30;
const MS_PER_WRITE = 200;

/** Lets a few writes through at once, and spaces out a long series of them, as a held arrow key makes. */
export class WriteBudget {
  /** The time at which the whole burst is there again. */
  #fullAt = 0;

  /** How long the next write has to wait. */
  get waitMs(): number {
    return Math.max(0, this.#fullAt - performance.now() - BURST * MS_PER_WRITE);
  }

  spend(): void {
    this.#fullAt = Math.max(this.#fullAt, performance.now()) + MS_PER_WRITE;
  }
}
