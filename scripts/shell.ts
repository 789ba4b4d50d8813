import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import which from "which";

/** A failure whose message says all there is to say, so that no stack trace is printed. */
export class TaskError extends Error {}

export function announce(step: string): void {
  console.log(`» ${step}`);
}

export function run(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  options: SpawnSyncOptions = {},
): void {
  const { status, error } = spawnSync(program, args, { ...options, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) throw new TaskError(`${program} failed${error ? `: ${error.message}` : "."}`);
}

/** The path of the first of these programs that is installed. */
export function findProgram(...names: (string | undefined)[]): string | undefined {
  return names.map((name) => name && which.sync(name, { nothrow: true })).find((path): path is string => !!path);
}

/** Runs a command that an npm package installed. */
export function runPackage(name: string, args: string[]): void {
  run(`node_modules/.bin/${name}`, args);
}
