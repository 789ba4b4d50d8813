import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { checkChallenge, writeLink } from "mlp-playground";
import papa from "papaparse";
import { workspace } from "./command-support.mjs";
import { anchor, canvasLink, canvasText, moodleText, oversized, PDF, patched, zipOf } from "./downloads.mjs";
import { range } from "./support.mjs";

const challenge = JSON.parse(readFileSync(new URL("../../examples/challenges/right-features.json", import.meta.url)));
const using = (features, words) => ({ ...words, ...challenge.experiment, features });
const RIGHT = ["x1^2", "x2^2"];
const right = (words) => using(RIGHT, words);
const wrong = (words) => using(["x1"], words);
const linkTo = async (experiment) => `https://example.org/play/${await writeLink({ challenge, experiment })}`;

/** Runs `check --csv` on these files, or on `given`, and gives the sheet's rows. */
async function marks(t, files, given = Object.keys(files)) {
  const { start, path } = workspace(t, { "task.json": challenge });
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value));
  }
  const { stdout, stderr } = await start("check", "task.json", ...given, "--csv").ended;
  assert.equal(stderr, "");
  assert.ok(stdout.startsWith("student,file,result,score,reason,explanation\n"));
  return papa.parse(stdout.trimEnd(), { header: true, delimiter: "," }).data;
}

const brief = (rows) => rows.map(({ student, result, score }) => [student, result, score].join(" ").trim());

test("Moodle's zip gives a row for each student, with or without folders", async (t) => {
  const link = await linkTo(right());
  for (const joint of ["/", "_/", "_"]) {
    const zip = zipOf({
      [`Ada Lovelace_11_assignsubmission_file${joint}answer.json`]: wrong({ student: "Ada Lovelace" }),
      [`Ada Lovelace_11_assignsubmission_file${joint}answer (1).json`]: right({ explanation: "Squares." }),
      [`Ada Lovelace_11_assignsubmission_file${joint}report.pdf`]: PDF,
      [`Ada Lovelace_11_assignsubmission_onlinetext${joint}onlinetext.html`]: moodleText("<p>See my file.</p>"),
      [`Bo Li_12_assignsubmission_file${joint}a.json`]: wrong({ student: "Ada Lovelace" }),
      [`Bo Li_13_assignsubmission_file${joint}scan.pdf`]: PDF,
      [`Zoë 王_14_assignsubmission_onlinetext${joint}onlinetext.html`]: moodleText(
        `<p>Mine: ${anchor(link, `${link.slice(0, 60)}...`)}</p><p>x&#178; &lt; r &amp; <b>so</b>&nbsp;on</p>`,
      ),
      "__MACOSX/Bo Li_12_assignsubmission_file/._a.json": PDF,
      ".DS_Store": PDF,
    });
    const rows = await marks(t, { "CS1-Week 3-77.zip": zip });
    assert.deepEqual(brief(rows), [
      "Ada Lovelace pass 1",
      "Bo Li (12) fail 0",
      "Bo Li (13) unreadable",
      "Zoë 王 pass 1",
    ]);
    const [ada, bo, scan, zoe] = rows;
    assert.match(
      ada.reason,
      /^Goal met on 5 of 5 seeds\. Another answer, not marked: .*answer\.json\. Not read: .*report\.pdf\./,
    );
    assert.match(ada.reason, /Identical to the answer of Zoë 王\.$/);
    assert.equal(ada.explanation, "Squares.\nSee my file.");
    assert.match(bo.reason, /^Needs test accuracy .* Signed “Ada Lovelace”\.$/);
    assert.match(scan.reason, /^This is not a text file/);
    assert.equal(zoe.explanation, "Mine:\nx² < r & so on");
  }
});

test("Canvas's zip gives a row for each student, and says who was late", async (t) => {
  const link = await linkTo(right({ student: "Carl Gauss", explanation: "Round." }));
  const rows = await marks(t, {
    "submissions.zip": zipOf({
      "gausscarl_LATE_502_link.html": canvasLink("Carl Gauss", link),
      "lovelaceada_501_9002_ada-lovelace-answer-1.json": right({ student: "Ada Lovelace" }),
      "lovelaceada_501_10001_a.json": wrong({ student: "Ada Lovelace" }),
      "núñezjosé_503_text.html": canvasText("José Núñez", `<p>Here it is (${anchor(await linkTo(right()))}).</p>`),
      "turingalan_504_9010_work.zip": zipOf({ "work/answer.json": right(), "work/.DS_Store": PDF }),
    }),
  });
  assert.deepEqual(brief(rows), ["Carl Gauss pass 1", "Ada Lovelace fail 0", "núñezjosé pass 1", "turingalan pass 1"]);
  assert.match(rows[0].reason, /Late\. Identical to the answer of núñezjosé and 1 other\.$/);
  assert.equal(rows[0].explanation, "Round.");
  assert.match(rows[2].explanation, /^Here it is \( ?\)\.$/);
});

test("anonymous marking does not show the name that was typed", async (t) => {
  const rows = await marks(t, {
    "Participant_7_assignsubmission_file/a.json": right({ student: "Ada" }),
    "LATE_anon_x9Qb2_77_a.json": wrong({ student: "Bo" }),
  });
  assert.deepEqual(brief(rows), ["Participant 7 pass 1", "anon_x9Qb2 fail 0"]);
  assert.doesNotMatch(JSON.stringify(rows), /Ada|Bo/);
  assert.match(rows[1].reason, /Late/);
});

test("a folder is a student's only if it holds one student's work", async (t) => {
  const rows = await marks(
    t,
    {
      "class/Ada/work/answer.json": right(),
      "class/Ada/notes.pdf": PDF,
      "class/Bo/answer.json": wrong({ student: "Bo Li" }),
      "class/Bo/answer (1).json": right({ student: "Bo Li" }),
      "class/copy.json": challenge,
      "class/hw_1_2_cy.json": right(),
      "class/hw_1_2_di.json": right(),
      "class/late/ed.json": wrong(),
      "class/late/flo.json": '{"layers": [',
      "class/Thumbs.db": PDF,
    },
    ["class"],
  );
  assert.deepEqual(brief(rows), [
    "Ada pass 1",
    "Bo Li pass 1",
    "hw_1_2_cy pass 1",
    "hw_1_2_di pass 1",
    "ed fail 0",
    "flo unreadable",
  ]);
});

test("a list of links has a row for each, however they were quoted", async (t) => {
  const link = await linkTo(right());
  const list = [
    `1. Ada Lovelace: ${link}.`,
    `"Bo","${link}"`,
    `[Cy](${link})`,
    `Di https://safe.example.org/?url=${encodeURIComponent(link)}&data=05`,
    `Ed ${link.slice(0, -9)}`,
    link,
    await linkTo(wrong({ student: "Flo" })),
    `${link};Li;;Gil;`,
  ];
  const rows = await marks(t, { "links.txt": list.join("\r\n") });
  assert.deepEqual(brief(rows), [
    "Ada Lovelace pass 1",
    "Bo pass 1",
    "Cy pass 1",
    "Di pass 1",
    "Ed unreadable",
    "links pass 1",
    "Flo fail 0",
    "Li, Gil pass 1",
  ]);
  assert.match(rows[4].reason, /cut short/);
});

test("the text of an answer's file is read where it was pasted among words", async (t) => {
  const json = JSON.stringify(right({ student: "Ada", explanation: "Squares." }), null, 2);
  const rows = await marks(t, {
    "a.html": moodleText(`<p>Mine:</p><p>${json.replaceAll("\n ", "<br>&nbsp;").replaceAll('"', "&quot;")}</p>`),
    "b.md": `\`\`\`json\n${json.replace("Ada", "Bo")}\n\`\`\`\nThanks.`,
    "c.txt": "The set {} is empty.",
    "d.txt": `Task: ${JSON.stringify(challenge)}`,
  });
  assert.deepEqual(brief(rows), ["Ada pass 1", "Bo pass 1", "c unreadable", "d unreadable"]);
  assert.deepEqual([rows[0].explanation, rows[1].explanation], ["Squares.\nMine:", "Squares.\nThanks."]);
});

test("a student who quotes the challenge, or makes it easier, is marked by the teacher's", async (t) => {
  const experiment = { ...challenge.experiment, data: { kind: "gauss" } };
  const rows = await marks(t, {
    "a.txt": `Task: ${await linkTo()}\nAnswer: ${await linkTo(right())}`,
    "b.txt": await writeLink({ challenge: { ...challenge, experiment }, experiment }),
  });
  assert.deepEqual(brief(rows), ["a pass 1", "b fail 0"]);
});

test("names in a zip are read as UTF-8 without its flag, as Windows writes them, and in one normal form", async (t) => {
  const unflag = (zip, at) => zip.writeUInt16LE(0, at + 8);
  const asWindows = (zip, at) => zip.writeUInt8(0x82, at + 46 + 3);
  const rows = await marks(t, {
    "mac.zip": patched(zipOf({ [`${"Zoë 王".normalize("NFD")}.json`]: right(), "x.json": wrong() }), unflag),
    "windows.zip": patched(zipOf({ "Jos?.json": right(), "Ren?.json": wrong() }), asWindows),
  });
  assert.deepEqual(
    rows.map(({ student }) => student),
    ["x", "Zoë 王", "José", "René"],
  );
});

test("a bad or oversized zip, or one bad file in a zip, spoils nothing", async (t) => {
  const zip = zipOf({ "a.json": right(), "b.json": wrong(), "c.json": right() });
  const rows = await marks(t, {
    "large.zip": oversized(),
    "many.zip": zipOf(Object.fromEntries(range(10_001).map((at) => [`${at}.json`, ""])), { level: 0 }),
    "cut.zip": zip.subarray(0, 200),
    "understated.zip": patched(zipOf({ "z.json": new Uint8Array(5e6) }), (bytes, at) =>
      bytes.writeUInt32LE(10, at + 24),
    ),
    "deep.zip": zipOf({ "2.zip": zipOf({ "3.zip": zipOf({ "4.zip": zip }) }) }),
    "method.zip": patched(zip, (bytes, at, name) => name === "b.json" && bytes.writeUInt16LE(99, at + 10)),
  });
  const expected = [
    /unpack to 400 MB/,
    /10,000 files/,
    /cut short/,
    /damaged/,
    /inside 3 others/,
    /^Goal met/,
    /damaged/,
    /^Goal met/,
  ];
  assert.equal(rows.length, expected.length);
  for (const [at, { reason, result, score }] of rows.entries()) {
    assert.match(reason, expected[at]);
    assert.equal(score, result === "pass" ? "1" : "");
  }
});

test("students' text stays text in the sheet", async (t) => {
  const words = { student: '=HYPERLINK("x")', explanation: '@SUM(A1), "quoted"\n\u001b[31m-2\u202e' };
  const [row] = await marks(t, { "+1.json": right(words) });
  assert.deepEqual(
    [row.student, row.file, row.explanation],
    [`'${words.student}`, "'+1.json", '\'@SUM(A1), "quoted"\n[31m-2'],
  );
});

test("an answer with a name and words is an experiment like any other", async (t) => {
  const answer = right({ student: "Ada", explanation: "Squares." });
  const grade = await checkChallenge(challenge, right());
  assert.deepEqual(await checkChallenge(challenge, answer), grade);
  const { json } = workspace(t, { "task.json": challenge, "a.json": answer, "b.json": right() });
  assert.deepEqual(await json("train", "a.json", "--epochs", "2"), await json("train", "b.json", "--epochs", "2"));
  assert.deepEqual(await json("check", "task.json", "a.json"), [
    { answer: "a.json", student: "Ada", explanation: "Squares.", ...grade },
  ]);
});

test("any file gets exactly one row, and none is taken for a pass", async (t) => {
  const pieces = [
    "<a href=",
    "<script",
    "<html>",
    "<mlp-playground standalone",
    " experiment='",
    "#experiment=",
    "https://",
    "%23a%3D",
    "&#x",
    "{",
    "[",
    '"',
    "\0",
    "\n",
    "PK\x03\x04",
  ];
  const texts = fc.sample(fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary" }))), {
    seed: 1,
    numRuns: 200,
  });
  const long = pieces.map((piece) => `<html>${piece.repeat(piece.startsWith("#") ? 1 : 200_000)}`);
  const files = [...texts.map((parts) => parts.join("")), ...long].map((text, at) => [
    `${at}.${at % 9 ? "txt" : "zip"}`,
    text,
  ]);
  const rows = await marks(t, { "all.zip": zipOf(Object.fromEntries(files)) });
  assert.equal(new Set(rows.map(({ file }) => file)).size, files.length);
  assert.deepEqual(new Set(rows.map(({ result }) => result)), new Set(["unreadable"]));
});

test("an answer to another challenge gets no mark, but a changed title alone costs nothing", async (t) => {
  const elsewhere = { data: { kind: "moons" } };
  const rows = await marks(t, {
    "a.json": { ...right({ student: "A", challengeTitle: "Week 1" }), ...elsewhere },
    "b.json": { ...right({ student: "B", challengeTitle: challenge.title }), ...elsewhere },
    "c.json": right({ student: "C", challengeTitle: "Week 1" }),
    "d.json": { student: "D", challengeTitle: "Week 1", data: { kind: "table" } },
  });
  assert.deepEqual(
    rows.map(({ result, score }) => `${result} ${score}`),
    ["unreadable ", "fail 0", "pass 1", "unreadable "],
  );
  for (const at of [0, 3]) assert.equal(rows[at].reason, "It answers another challenge, “Week 1”.");
});
