import type { SizeCaps } from "./core.ts";

export type { ChallengeSpec as Challenge, Condition, Grade, Task } from "./core.ts";
export type SizeMeasure = keyof SizeCaps;
