import type { FullExperiment } from "../types/index.ts";
import { readExperiment } from "./experiment.ts";
import { BadInput } from "./faults.ts";
import { nameOf, readSetup } from "./input.ts";

/** A trained network, from a file or a link. */
export async function readSaved(source: string): Promise<FullExperiment> {
  const saved = await readExperiment(source, await readSetup(source));
  if (saved.weights) return saved;
  throw new BadInput(`${nameOf(source)} has no trained weights; make some with "train --out saved.json"`);
}
