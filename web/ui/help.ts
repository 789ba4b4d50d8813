// The name and plain explanation of every control.
import help from "./help.json";

export type Topic = keyof typeof help;

export const labelOf = (topic: Topic): string => help[topic][0] as string;
export const helpOf = (topic: Topic): string => help[topic][1] as string;
