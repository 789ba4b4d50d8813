import { getSystemErrorMap } from "node:util";
import { isRefusal } from "../wire.ts";

export const BAD_INPUT = 2;
/** What a shell reports for a process that SIGINT ended. */
export const INTERRUPTED = 130;

/** Ends the command with status 2 and this one line. So does a refusal from the core. */
export class BadInput extends Error {}

/** Ends the command with status 130, after Ctrl-C. */
export class Interrupted extends Error {}

/** Why a system call failed, such as "no space left on device". Nothing for an error of another kind. */
export const systemReason = (error: unknown): string | undefined =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];

/** Runs `work`, and puts `name` in front of any refusal or failed system call. */
export async function blaming<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const system = systemReason(cause);
    if (system) throw new BadInput(`${name}: ${system}`, { cause });
    if (isRefusal(cause)) throw new BadInput(`${name}: ${cause.message}`, { cause });
    throw cause;
  }
}
