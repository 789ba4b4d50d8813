import { readdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { openChallenge } from "../challenge/grading.ts";
import { formatShare } from "../format.ts";
import { collect, type Pasted } from "../marking/collect.ts";
import { byPath, isLitter, type Source } from "../marking/files.ts";
import { rosterOf } from "../marking/roster.ts";
import { type Mark, marksAsCsv, marksOf, reasonOf } from "../marking/sheet.ts";
import { gradeAll } from "../pool/grade-all.ts";
import { engine } from "../shared-engine.ts";
import type { Challenge, CheckOptions, Grade } from "../types/index.ts";
import { BadInput, blaming, Interrupted } from "./faults.ts";
import { isFolder, isLink, nameOf, readBytes, readSource } from "./input.ts";
import { threadsOption } from "./options.ts";
import { withProgress } from "./progress.ts";
import { writeResult } from "./streams.ts";
import { print, printJson, table } from "./terminal.ts";

const SOME_FAILED = 1;

interface Options extends CheckOptions {
  json?: boolean;
  csv?: boolean;
}

async function readChallenge(source: string): Promise<Challenge> {
  const read = await readSource(source);
  const challenge = "json" in read ? read.json : read.setup.challenge;
  if (challenge === undefined) throw new BadInput(`${nameOf(source)}: it holds no challenge`);
  return challenge as Challenge;
}

/** Its size is checked as it is read. A row names the file, so the reason for a failure need not. */
function fileSource(path: string): Source {
  const bytes = () =>
    readBytes(path).catch(({ message }: Error) => Promise.reject(new Error(message.replace(`${nameOf(path)}: `, ""))));
  return { path: path.replaceAll(sep, "/"), size: 0, bytes };
}

/** A link to a folder is not followed, since it may lead in a circle. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isLitter(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)));
}

/** A folder stands for all the files under it, but for hidden ones and the challenge itself. */
async function sourcesOf(given: string, index: number, challenge: string): Promise<(Source | Pasted)[]> {
  if (isLink(given)) return [{ name: `link ${index + 1}`, text: given.replace(/^[^#]*#/, "#").replaceAll(" ", "%20") }];
  if (!isFolder(given)) return [fileSource(given)];
  const files = (await blaming(given, () => filesIn(given))).filter((path) => resolve(path) !== resolve(challenge));
  if (files.length === 0) throw new BadInput(`${given}: this folder holds no answers`);
  return files.map(fileSource).sort(byPath);
}

async function mark(challenge: Challenge, sources: (Source | Pasted)[], { threads }: Options): Promise<Mark[]> {
  const core = await engine();
  const entries = rosterOf(await collect(core, challenge, sources));
  const distinct = [...new Map(entries.flatMap(({ handed }) => (handed.key ? [[handed.key, handed]] : [])))];
  const answers = distinct.map(([, { answer = {} }]) => answer);
  const grades = await withProgress(async ({ signal, show }) => {
    const onProgress = (done: number, total: number) => show(done / total, "Marking");
    const all = await gradeAll(core, challenge, answers, { threads, signal, onProgress });
    if (signal.aborted) throw new Interrupted("Stopped before every answer was marked.");
    return all.map((grade) => ("passed" in grade ? grade : grade.message));
  });
  return marksOf(entries, new Map(distinct.map(([key], at) => [key, grades[at] as Grade | string])));
}

/** An answer that could not be read has an `error`, and no conditions or runs. */
function asJson({ handed, student, isNamed, explanation, grade, error }: Mark): object {
  const words = { student: isNamed ? student : undefined, explanation: explanation || undefined };
  return { answer: handed.file, ...words, ...(grade ?? { passed: false, score: 0, conditions: [], runs: [], error }) };
}

function tableOf(marks: Mark[]): string[] {
  const rows = marks.map(({ student, handed, result = "", grade, error = "" }) => {
    const { runs = [] } = grade ?? {};
    const seeds = runs.length > 0 ? `${runs.filter(({ met }) => met).length}/${runs.length}` : "–";
    const whyNot = grade && !grade.passed ? reasonOf(grade) : error;
    return [student, handed.file, result, grade ? formatShare(grade.score) : "–", seeds, whyNot];
  });
  const all = [["student", "answer", "result", "score", "seeds", "why not"], ...rows];
  if (marks.some(({ isNamed }) => isNamed)) return table(all, [0, 1, 2, 5]);
  return table(
    all.map((row) => row.slice(1)),
    [0, 1, 4],
  );
}

async function run(source: string, given: string[], options: Options): Promise<void> {
  const challenge = await readChallenge(source);
  const { title } = await blaming(nameOf(source), async () => openChallenge(await engine(), challenge));
  const sources = (await Promise.all(given.map((one, index) => sourcesOf(one, index, source)))).flat();
  const marks = await mark(challenge, sources, options);
  const passes = marks.filter(({ result }) => result === "pass").length;
  if (passes < marks.length) process.exitCode = SOME_FAILED;
  if (options.csv) writeResult(marksAsCsv(marks));
  else if (options.json) printJson(marks.map(asJson));
  else print(`${title}: ${passes} of ${marks.length} passed`, "", ...tableOf(marks));
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("run students' answers to a challenge again, and grade them; exits 1 unless all pass")
    .argument("<challenge>", "a challenge file, or a link or a packed page with one")
    .argument(
      "<answers...>",
      "links, experiment files, HTML files from Share, files that hold links, or folders and zips of these",
    )
    .addOption(threadsOption())
    .addOption(new Option("--csv", "print a sheet of marks, with a row for each student").conflicts("json"))
    .option("--json", "print every condition and run as JSON")
    .action(run);
}
