export type { PlaygroundLink } from "./core.ts";
