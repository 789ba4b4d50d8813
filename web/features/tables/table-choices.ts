// The preview's controls. Each sets an option of `readTable`.
import { html, nothing, type TemplateResult } from "lit";
import { capitalized } from "../../../bindings/src/format.ts";
import type { TableOptions, TableOutline } from "../../../bindings/src/tables/types.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";
import type { State } from "../../state/state.ts";
import type { TableAnswer } from "../../state/worker/files.ts";
import { checkbox, select } from "../../ui/controls.ts";
import { isSplitFixed, rolesIn, type TableImport, withRole } from "./importing.ts";

export type Choose = (part: TableOptions) => void;

const WORDS_SHOWN = 3;

const LABELS: Record<string, string> = { target: "Predict", decimal: "Decimal mark", gaps: "Rows with gaps" };

const UNCHOSEN = { name: "", label: "Choose…", disabled: true };
const TASKS = [
  { name: "classification", label: "A class" },
  { name: "regression", label: "A number" },
];
const DECIMALS = [UNCHOSEN, { name: ".", label: "Point: 1,234.5" }, { name: ",", label: "Comma: 1.234,5" }];
const GAPS = [
  { name: "drop", label: "Drop them" },
  { name: "fill", label: "Fill the gaps" },
];
const SPELLINGS = [
  { name: "", label: "Merge plain slips" },
  { name: "merge", label: "Merge all" },
  { name: "keep", label: "Keep all apart" },
];

/** A refusal as a sentence, which ends by naming the control that would settle it. */
export function problemText(problem: string, option = ""): string {
  const control = /choose [^"]*$/.test(problem) && LABELS[option];
  return capitalized(problem).replace(/\.?$/, control ? ` under “${control}”.` : ".");
}

export function sheetChoice({ sheet = "", sheets = [] }: TableAnswer, choose: (sheet: string) => void): unknown {
  const names = sheets.map((name) => ({ name, label: name }));
  const about = { label: "Sheet", help: "The sheet of the workbook that holds the table." };
  return sheets.length > 1 ? select(about, names, sheet, choose) : nothing;
}

/** What spreadsheets on Windows save text in, from one country to another. */
const ENCODINGS = Object.entries({
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
}).map(([name, label]) => ({ name, label }));

export function encodingChoice({ encoding }: TableAnswer, read: (options: TableOptions) => void): unknown {
  const about = { label: "Encoding", help: "If letters look wrong, choose another." };
  return encoding ? select(about, ENCODINGS, encoding, (name) => read({ encoding: name })) : nothing;
}

/** For a file that is read as pictures, or that the user has had read as a plain table instead. */
export function picturesChoice(
  { pictures }: TableOptions,
  isChosen: boolean,
  read: (options: TableOptions) => void,
): unknown {
  const about = { label: "Read as pictures", help: "Whether each row is a label and the pixels of a square picture." };
  return isChosen || pictures !== undefined
    ? checkbox(about, pictures !== false, (wanted) => read({ pictures: wanted }))
    : nothing;
}

/** What every table needs: the target, the task and the header. */
export function tableChoices(
  { options, answer }: TableImport,
  outline: TableOutline,
  choose: Choose,
): TemplateResult[] {
  const { columns, header } = outline;
  const target = options.target ?? columns.findIndex(({ role }) => role === "target");
  const task = options.task ?? (answer?.table?.experiment.data as TableData | undefined)?.task ?? "";
  return [
    select(
      { label: "Predict", help: "The target: the column that the network learns to predict from the others." },
      columns.map(({ name }, index) => ({ name: String(index), label: name })),
      String(target),
      (index) => choose({ target: Number(index), task: undefined }),
    ),
    select(
      { label: "As", help: "A class is one of a few labels: classification. A number is an amount: regression." },
      task ? TASKS : [UNCHOSEN, ...TASKS],
      task,
      // The task would otherwise bear on which column is the target.
      (name) => choose({ target, task: name as TableOptions["task"] }),
    ),
    checkbox(
      { label: "Has a header", help: "Whether a line of the file names the columns." },
      options.header ?? header,
      (has) => choose({ header: has }),
    ),
  ];
}

/** A tick for each word that may mark a gap, which stays once ticked so that it can be taken back. */
function missingWords({ missing = [] }: TableOptions, { columns }: TableOutline, choose: Choose): TemplateResult[] {
  const found = columns.flatMap(({ strayWord }) => strayWord ?? []).slice(0, WORDS_SHOWN);
  return [...new Set([...missing, ...found])].map((word) =>
    checkbox(
      {
        label: `Read “${word.slice(0, 40)}” as missing`,
        help: "A cell with this word counts as empty, in any column.",
      },
      missing.includes(word),
      (wanted) => choose({ missing: wanted ? [...missing, word] : missing.filter((other) => other !== word) }),
    ),
  );
}

/** The choices that only some tables raise. They stand below the remarks and the problem that explain them. */
export function readingChoices(state: State, { options }: TableImport, outline: TableOutline, choose: Choose): unknown {
  const used = outline.columns.filter(({ role }) => role !== "ignored");
  const splitColumn = outline.columns.findIndex(({ marksSplit }) => marksSplit);
  const controls = [
    outline.gaps &&
      select(
        { label: "Rows with gaps", help: "Drop the rows that lack an input, or keep them and fill their gaps." },
        GAPS,
        outline.gaps,
        (how) => choose({ gaps: how as TableOptions["gaps"] }),
      ),
    used.some(({ readAs }) => readAs) &&
      select(
        { label: "Decimal mark", help: "How to read numbers such as 1,234, where the file does not settle it." },
        DECIMALS,
        options.decimal ?? "",
        (mark) => choose({ decimal: mark as TableOptions["decimal"] }),
      ),
    used.some(({ spellings }) => spellings) &&
      select(
        { label: "Spellings", help: "Whether labels that differ only in case, or in a full stop, are one label." },
        SPELLINGS,
        options.spellings ?? "",
        (how) => choose({ spellings: (how || undefined) as TableOptions["spellings"] }),
      ),
    splitColumn >= 0 &&
      !isSplitFixed(state) &&
      checkbox(
        { label: "Split as the file says", help: "Untick it to split the rows at random instead." },
        !rolesIn(options)[splitColumn],
        (follows) => choose(withRole(options, splitColumn, follows ? null : "ignored")),
      ),
    ...missingWords(options, outline, choose),
  ].map((control) => control || nothing);
  return controls.some((control) => control !== nothing) ? html`<div class="fields">${controls}</div>` : nothing;
}
