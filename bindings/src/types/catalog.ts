export type {
  ActivationEntry,
  Catalog,
  ControlEntry,
  DatasetEntry,
  Entry,
  GoalEntry,
  NumberOption,
  Slider as Range,
} from "./core.ts";
