import { InvalidArgumentError, Option } from "commander";

/** Reads an option's value as a whole number in a range. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most < Number.MAX_SAFE_INTEGER ? `from ${least} to ${most}` : `of ${least} or more`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

/** Collects an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const threadsOption = (): Option =>
  new Option("--threads <n>", "the most threads to train on (default: one for each core)").argParser(wholeNumber(1));
