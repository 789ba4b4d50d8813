/** A beginning shorter than this costs too little room to be worth cutting. */
const SHORTEST_HEAD = 6;

/**
 * Splits a name into a head, which may be cut short, and a tail that tells it from `others`. The tail starts at the
 * first word that differs from the most similar other name, or at the "=" of a one-hot column.
 */
export function splitName(name: string, others: readonly string[]): [head: string, tail: string] {
  let shared = 0;
  for (const other of others) {
    if (other === name) continue;
    let same = 0;
    while (same < name.length && name[same] === other[same]) same++;
    shared = Math.max(shared, same);
  }
  const word = name.slice(0, shared).search(/[\p{L}\p{N}]{0,8}$/u);
  const value = name.indexOf("=");
  const start = value >= 0 && word <= value + 1 ? value : word;
  // Half a surrogate pair must not start the tail.
  const at = start - Number(/[\udc00-\udfff]/.test(name.charAt(start)));
  return at < SHORTEST_HEAD ? [name, ""] : [name.slice(0, at), name.slice(at)];
}

function cut(words: string, most: number): string {
  const letters = [...words];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : words;
}

/** A name in at most this many letters, which can still be told from the `others`. */
export function shortened(name: string, most: number, others: readonly string[] = []): string {
  if ([...name].length <= most) return name;
  const [head, tail] = splitName(name, others);
  const end = cut(tail, most - SHORTEST_HEAD);
  return cut(head, most - [...end].length) + end;
}

/** All the names in at most this many letters, or in as many more as it takes for different names to stay different. */
export function toldApart(names: readonly string[], most: number): string[] {
  for (let room = most; ; room += Math.ceil(room / 4)) {
    const short = names.map((name) => shortened(name, room, names));
    if (new Set(short).size >= new Set(names).size) return short;
  }
}
