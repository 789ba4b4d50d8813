import moreLessons from "examples:more-lessons";
import { type Command, Option } from "commander";
import { piecesOfSetup } from "../digits/packing.ts";
import { digitFile } from "../digits/pieces.ts";
import { SCRIPT_NAME } from "../pack/markup.ts";
import { writePage } from "../pack/page.ts";
import { writeScorm } from "../pack/scorm.ts";
import { extraFilesOf, sideFilesOf } from "../pack/side-files.ts";
import { fromAttribute, type Setup } from "../setup.ts";
import { engine } from "../shared-engine.ts";
import { addExperimentOptions, type ExperimentOptions, readWholeSetup } from "./experiment.ts";
import { checkOutputs, nameAfter, writeOutputs } from "./output.ts";
import { siteFile } from "./site.ts";
import { print, printJson } from "./terminal.ts";

interface Options extends ExperimentOptions, Pick<Setup, "heading" | "instructions" | "autoplay" | "hide" | "lock"> {
  format?: "html" | "scorm";
  out?: string;
  json?: boolean;
}

const names = (text: string, earlier: string[] = []) => [...earlier, ...(fromAttribute("hide", text).hide ?? [])];

async function pack(source: string | undefined, options: Options): Promise<void> {
  const { out, heading, instructions, hide, lock, autoplay } = options;
  const scorm = options.format ? options.format === "scorm" : /\.zip$/i.test(out ?? "");
  const path = out ?? nameAfter(source, scorm ? ".zip" : ".html");
  await checkOutputs([path], [source, ...(options.data ?? [])]);
  const chosen = Object.entries({ heading, instructions, hide, lock, autoplay }).filter(
    ([, value]) => value !== undefined,
  );
  const { epoch, step: _, ...setup } = await readWholeSetup(source, options, Object.fromEntries(chosen));
  // An experiment beside a challenge is an answer, which must keep its grade.
  if (setup.experiment && !setup.challenge) setup.experiment = (await engine()).handOut(setup.experiment, epoch);
  // A built-in lesson's name does not tell which files it needs.
  const whole = {
    ...setup,
    lesson: Object.entries(moreLessons).find(([name]) => name === setup.lesson)?.[1] ?? setup.lesson,
  };
  const digits = piecesOfSetup(await engine(), whole).map(digitFile);
  const sideFiles = [...new Set([...sideFilesOf(whole), ...extraFilesOf(setup)]), ...digits].map(siteFile);
  const site = { page: siteFile("index.html"), script: siteFile(SCRIPT_NAME), sideFiles };
  await writeOutputs([[path, (scorm ? writeScorm : writePage)(site, setup)]]);
  if (options.json) printJson({ out: path });
  else print(`Wrote ${path}.`);
}

export function addPack(program: Command): void {
  const command = program
    .command("pack")
    .description("write an exercise as one self-contained HTML file, or as a SCORM 1.2 package")
    .argument("[source]", "the file of an experiment, a challenge or a lesson, or a link")
    .addOption(
      new Option("--format <format>", "default: scorm if --out ends in .zip, else html").choices(["html", "scorm"]),
    )
    .option("-o, --out <file>", "where (default: a new file here, named after the input)")
    .option("--heading <text>", "the title, shown above the playground")
    .option("--instructions <text>", "plain text, shown under the heading")
    .option("--hide <names>", "controls to hide, separated by commas or spaces", names)
    .option("--lock <names>", "controls that students see but cannot change", names)
    .option("--autoplay", "start training at once");
  addExperimentOptions(command).option("--json", "print the name of the file as JSON").action(pack);
}
