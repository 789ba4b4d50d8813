import type { ChoicesRequest } from "./core.ts";

export type { Revision } from "./core.ts";
export type { Aside } from "./experiment.ts";

/** All that has been chosen: the settings that `base` has at `epoch`, and those that are set aside. */
export type Choices = Omit<ChoicesRequest, "change">;
