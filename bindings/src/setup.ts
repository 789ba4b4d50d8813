import { parseJson } from "./parse-json.ts";
import type { Aside, Experiment, FactorChoice, LandscapeRequest, Lesson, Variant } from "./types/index.ts";
import { isRefusal, refusal } from "./wire.ts";

export const VIEWS = ["train", "compare", "pair", "activations", "lessons", "make", "mark", "write"] as const;
export type View = (typeof VIEWS)[number];

/** A comparison, with `factors` or `variants`. */
export interface ComparisonSetup {
  /** What it starts from, if that is not the experiment beside it. */
  base?: Experiment;
  factors?: FactorChoice[];
  variants?: Variant[];
  seeds?: number;
  epochs?: number;
}

/** Two runs side by side, which differ from the experiment in one setting. */
export interface PairSetup {
  /** The name of anything that a comparison can vary. */
  factor: string;
  /** Its value on the left and on the right. `null` leaves the experiment as it is. */
  levels: [string | number | null, string | number | null];
}

/** What the Landscape tool shows. */
export type LandscapeSetup = Pick<LandscapeRequest, "axes" | "race" | "x" | "y">;

/** A link may hold empty or repeated names, which the core refuses. Nobody can edit a link, so they are replaced. */
export function withDistinctNames(setup: ComparisonSetup): ComparisonSetup {
  if (!Array.isArray(setup.variants)) return setup;
  const bareOf = (variant?: Variant) => (typeof variant?.name === "string" ? variant.name.trim() : undefined);
  const taken = new Set(setup.variants.map(bareOf));
  const seen = new Set<string>();
  /** The last number that each name was given, so that many copies of one do not each search from the start. */
  const numbers = new Map<string, number>();
  const variants = setup.variants.map((variant) => {
    const bare = bareOf(variant);
    if (bare === undefined) return variant;
    if (bare === "") return { ...variant, name: undefined };
    const isRepeated = seen.has(bare);
    seen.add(bare);
    if (!isRepeated) return variant;
    let number = (numbers.get(bare) ?? 1) + 1;
    while (taken.has(`${bare} (${number})`)) number++;
    numbers.set(bare, number);
    return { ...variant, name: `${bare} (${number})` };
  });
  return { ...setup, variants };
}

/** All that a playground is given. Each key is both a parameter of a link and an attribute of the element. */
export interface Setup {
  experiment?: Experiment;
  /** The epoch that the run opens at. On a page of its own that is otherwise the epoch of its last change. */
  epoch?: number;
  /** Chosen settings that the experiment has no place for just now, and that it returns to. */
  aside?: Aside;
  view?: View;
  hide?: string[];
  lock?: string[];
  /** Inspection tools: "unit", "step", "layers", "space" or "landscape". */
  open?: string[];
  landscape?: LandscapeSetup;
  heading?: string;
  instructions?: string;
  autoplay?: boolean;
  /** The plot starts without its test points. In lower case, as attributes are. */
  notest?: boolean;
  compare?: ComparisonSetup;
  pair?: PairSetup;
  /** A built-in lesson's name, or a whole lesson. */
  lesson?: string | Lesson;
  /** The lesson's step, counted from 1. */
  step?: number;
  /** Only the core knows its shape. */
  challenge?: object;
}

/** How each key is written as text. */
export const SETUP_KEYS = {
  view: "text",
  lesson: "name or json",
  step: "number",
  hide: "names",
  lock: "names",
  open: "names",
  landscape: "json",
  heading: "text",
  instructions: "text",
  autoplay: "flag",
  notest: "flag",
  compare: "json",
  pair: "json",
  challenge: "json",
  experiment: "json",
  epoch: "number",
  aside: "json",
} as const satisfies Record<keyof Setup, string>;

export type SetupKey = keyof Setup;

/** The keys that have something to say, as an element's attributes hold them. */
export function toAttributes(setup: Setup): [SetupKey, string][] {
  return (Object.keys(SETUP_KEYS) as SetupKey[]).flatMap((key): [SetupKey, string][] => {
    const value = setup[key];
    if ((!value && value !== 0) || (Array.isArray(value) && value.length === 0)) return [];
    const kind = SETUP_KEYS[key];
    if (kind === "names") return [[key, (value as string[]).join(" ")]];
    return [
      [
        key,
        kind === "json" || typeof value === "object" ? JSON.stringify(value) : kind === "flag" ? "" : String(value),
      ],
    ];
  });
}

/** Whether this text of an attribute is JSON. */
export const isJson = (key: SetupKey, text: string): boolean =>
  SETUP_KEYS[key] === "json" || (SETUP_KEYS[key] === "name or json" && /^\s*[{[]/.test(text));

export function fromAttribute(key: SetupKey, text: string): Setup {
  const kind = SETUP_KEYS[key];
  if (kind === "names") return { [key]: text.split(/[\s,]+/).filter(Boolean) };
  if (kind === "number") return { [key]: Number(text) };
  if (!isJson(key, text)) return { [key]: kind === "flag" || text };
  try {
    return text.trim() ? { [key]: parseJson(text) } : {};
  } catch (cause) {
    if (isRefusal(cause)) throw refusal(key, cause.message);
    throw new Error(`${key}: this is not JSON (${(cause as Error).message})`, { cause });
  }
}
