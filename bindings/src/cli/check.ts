import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { openChallenge } from "../challenge/grading.ts";
import { formatShare } from "../format.ts";
import { gradeAll } from "../pool/grade-all.ts";
import { engine } from "../shared-engine.ts";
import type { Challenge, CheckOptions, Condition, Experiment, Grade } from "../types/index.ts";
import { BadInput, blaming } from "./faults.ts";
import { isFolder, isLink, nameOf, readSetup, readSource } from "./input.ts";
import { threadsOption } from "./options.ts";
import { print, printJson, table } from "./terminal.ts";

const SOME_FAILED = 1;

/** An answer that could not be read has an `error`, and no conditions or runs. */
type Row = Grade & { answer: string; error?: string };

async function readChallenge(source: string): Promise<Challenge> {
  const read = await readSource(source);
  const challenge = "json" in read ? read.json : read.setup.challenge;
  if (challenge === undefined) throw new BadInput(`${nameOf(source)}: it holds no challenge`);
  return challenge as Challenge;
}

async function readAnswer(source: string): Promise<Experiment> {
  const { experiment } = await readSetup(source);
  if (typeof experiment !== "object") throw new BadInput('it holds no answer; ask for the link or file from "Hand in"');
  return experiment;
}

function rowOf(result: Grade | Error, source: string, index: number): Row {
  const answer = isLink(source) ? `link ${index + 1}` : source;
  if ("passed" in result) return { answer, ...result };
  const { message } = result;
  const reason = message.startsWith(`${source}: `) ? message.slice(source.length + 2) : message;
  return { answer, passed: false, score: 0, conditions: [], runs: [], error: reason };
}

/** A folder stands for the files in it, but for hidden ones and the challenge itself. */
async function answersIn(source: string, challenge: string): Promise<string[]> {
  if (!isFolder(source)) return [source];
  const files = (await blaming(source, () => readdirSync(source)))
    .filter((name) => !name.startsWith("."))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => join(source, name))
    .filter((path) => resolve(path) !== resolve(challenge));
  if (files.length === 0) throw new BadInput(`${source}: this folder holds no answers`);
  return files;
}

/** The text of a cap or a goal says what is wanted. Without "Needs" in front, it would read as what the answer did. */
function whyNot({ kind, text, result }: Condition): string {
  const isRule = kind === "locks" || kind === "work";
  return `${isRule ? text : `Needs ${text.replace(/^./, (first) => first.toLowerCase())}`} (${result})`;
}

function cells({ answer, passed, score, conditions, runs, error }: Row): string[] {
  const reasons = conditions.filter(({ met }) => met === false).map(whyNot);
  const seeds = runs.length > 0 ? `${runs.filter(({ met }) => met).length}/${runs.length}` : "–";
  return [
    answer,
    error ? "unreadable" : passed ? "pass" : "fail",
    formatShare(score),
    seeds,
    error ?? reasons.join("; "),
  ];
}

async function run(
  source: string,
  given: string[],
  { json, threads }: CheckOptions & { json?: boolean },
): Promise<void> {
  const challenge = await readChallenge(source);
  const { title } = await blaming(nameOf(source), async () => openChallenge(await engine(), challenge));
  const answers = (await Promise.all(given.map((one) => answersIn(one, source)))).flat();
  const readers = answers.map((answer) => () => readAnswer(answer));
  const results = await gradeAll(await engine(), challenge, readers, { threads });
  const rows = results.map((result, index) => rowOf(result, answers[index] as string, index));
  const passes = rows.filter(({ passed }) => passed).length;
  if (passes < rows.length) process.exitCode = SOME_FAILED;
  if (json) return printJson(rows);
  const lines = table([["answer", "result", "score", "seeds", "why not"], ...rows.map(cells)], [0, 1, 4]);
  print(`${title}: ${passes} of ${rows.length} passed`, "", ...lines);
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("run students' answers to a challenge again, and grade them; exits 1 unless all pass")
    .argument("<challenge>", "a challenge file, or a link or a packed page with one")
    .argument(
      "<answers...>",
      "links, experiment files, HTML files from Share, files that hold a link, or folders of these",
    )
    .addOption(threadsOption())
    .option("--json", "print every condition and run as JSON")
    .action(run);
}
