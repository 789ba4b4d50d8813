// What a formula can be typed for, and the state of the dialog that takes it.
import { Slice } from "../../state/slice.ts";

export const USES = {
  data: {
    title: "Data from a formula",
    label: "Formula of x1 and x2",
    note: "A comparison with < or > makes two classes. Anything else is a number to predict: a curve, if it has no x2.",
    action: "Use this data",
    examples: ["x2 > x1^2 - 2", "x2 > 2 * sin(x1)", "sin(x1) * sin(x2) > 0", "sin(3 * x1)", "exp(-(x1^2 + x2^2) / 8)"],
  },
  feature: {
    title: "A feature from a formula",
    label: "Formula of the inputs",
    note: "The network gets its value for each point, beside the other features.",
    action: "Add this feature",
    examples: ["sqrt(x1^2 + x2^2)", "abs(x1 - x2)", "x1^3", "cos(2 * x1)"],
  },
} as const;
export type Use = keyof typeof USES;

export const opened = new Slice<Use | undefined>(undefined, "navigation");
/** What was last typed, so that it is still there after a look at other data. */
export const drafts = new Slice<Partial<Record<Use, string>>>({});
