// Whose each file is, by the names that course systems give to the files and folders of a download.
import { type Found, tidyName } from "./answers.ts";

/** A student as a course system or a folder names them. */
export interface Owner {
  /** Equal for all of a student's files. */
  key: string;
  name: string;
  from: "moodle" | "canvas" | "folder";
  /** The course system's number for the student. */
  id?: string;
  isLate?: boolean;
  /** Canvas numbers files in the order of their upload. */
  upload?: number;
}

/**
 * Moodle (mod/assign/classes/downloader.php) writes NAME_ID_assignsubmission_PLUGIN as a folder, or in front of a
 * file's name. It replaces the underscores in NAME, which is a student's, a group's or "Participant". The group of
 * students who are in no other has no ID.
 */
const MOODLE = /^([^_]+)(?:_(\d+))?_assignsubmission_[a-z]/;

/**
 * Canvas (lib/content_zipper.rb) writes NAME_LATE_ID_ and then UPLOAD_FILE, text.html or link.html. NAME is in lower
 * case, surname first, without spaces. With anonymous grading there is no NAME, and ID is anon_ and five characters.
 */
const CANVAS = /^(?:([^\p{Lu}\s.-]+?)_)??(?:(LATE|late)_)?(\d+|anon_[a-zA-Z\d]{5})_(?:(\d+)_.|(?:text|link)\.html$)/u;

function ownerInName(name: string): Owner | undefined {
  const moodle = MOODLE.exec(name);
  if (moodle) return { key: `${moodle[1]}_${moodle[2]}`, name: tidyName(moodle[1]), from: "moodle", id: moodle[2] };
  const [, student, late, id, upload] = CANVAS.exec(name) ?? [];
  if (!id || !(student || id.startsWith("anon"))) return;
  const shown = tidyName(student ?? id);
  return { key: `${student}_${id}`, name: shown, from: "canvas", id, isLate: !!late, upload: Number(upload ?? 0) };
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item, at: number) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const [at, item] of items.entries()) {
    const key = keyOf(item, at);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** Moodle's name counts wherever it is in the path. Canvas's is that of a file, which may be a student's own zip. */
function courseOwner({ file }: Found): Owner | undefined {
  const names = file.split("/");
  const owners = names.map((name, at) => ({
    owner: ownerInName(name),
    isFile: at === names.length - 1 || /\.zip$/i.test(name),
  }));
  const moodle = owners.find(({ owner }) => owner?.from === "moodle");
  return (moodle ?? owners.findLast(({ owner, isFile }) => owner && isFile))?.owner;
}

/** Names such as hw_1_2_ada.json and hw_1_2_bob.json only look like Canvas's, which gives no two files one number. */
function courseOwners(found: Found[]): (Owner | undefined)[] {
  const owners = found.map(courseOwner);
  const uploads = found.flatMap(({ file }, at) => {
    const owner = owners[at];
    const name = owner?.upload && file.split("/").find((part) => ownerInName(part)?.upload === owner.upload);
    return name ? { upload: owner.upload, name } : [];
  });
  const repeated = groupBy(uploads, ({ upload }) => upload).filter((same) =>
    same.some(({ name }) => name !== same[0]?.name),
  );
  const numbers = new Set(repeated.map(([first]) => first?.upload));
  return owners.map((owner) => (numbers.has(owner?.upload) ? undefined : owner));
}

/** Whether a folder's files hold the work of one student at most. A damaged answer may be another student's. */
function isOneStudent(files: Found[]): boolean {
  const answers = files.filter(({ answer, file }) => answer || /\.json$/i.test(file));
  return groupBy(answers, ({ signed }, at) => signed || at).length <= 1;
}

/** Gives the files in each folder that is one student's to that student. `depth` folders lie above them all. */
function findFolders(files: Found[], depth: number, owners: Map<Found, Owner>, hasBranched = false): void {
  const folderOf = ({ file }: Found) => file.split("/").slice(0, -1)[depth];
  const groups = groupBy(files, folderOf);
  for (const inside of groups) {
    const [first] = inside as [Found];
    const folder = folderOf(first);
    if (folder === undefined) continue;
    // The folder that holds everything is the class's.
    const isBranch = hasBranched || groups.length > 1;
    if (!isBranch || !isOneStudent(inside)) {
      findFolders(inside, depth + 1, owners, isBranch);
      continue;
    }
    const key = first.file.split("/", depth + 1).join("/");
    for (const one of inside) owners.set(one, { key, name: tidyName(folder.replace(/\.zip$/i, "")), from: "folder" });
  }
}

/** For each of the files that were given together, its student, if its path says. */
export function ownersOf(found: Found[]): (Owner | undefined)[] {
  const owners = courseOwners(found);
  const inFolders = new Map<Found, Owner>();
  findFolders(
    found.filter((_, at) => !owners[at]),
    0,
    inFolders,
  );
  return found.map((one, at) => owners[at] ?? inFolders.get(one));
}
