// How a feature joins the page. Each calls `addFeature` in its index.ts, and shell/features.ts lists them.
import { nothing } from "lit";
import type { Layout, Place } from "../../bindings/src/figures/diagram-layout.ts";
import type { View } from "../../bindings/src/setup.ts";
import type { Plane } from "../../bindings/src/types/index.ts";
import type { State } from "../state/state.ts";
import type { Destination, Store } from "../state/store.ts";
import type { Questions } from "../state/worker/session.ts";
import type { Context, Shown } from "./context.ts";

/**
 * The places that take something from any feature: the header's buttons, above the view, and in Train the line that
 * says what to do, the toolbar, beside the network, below it, and under the result.
 */
export type Slot = "header" | "banner" | "task" | "toolbar" | "beside" | "below" | "status";

/** An inspection tool's name in `open`. With a label, it gets a button under the diagram. */
export interface ToolName {
  name: string;
  label?: string;
  help?: string;
  slot?: string;
}

export interface Feature {
  styles?(): string | undefined;
  /** A view of its own. */
  view?: {
    name: View;
    /** With this, it has a tab in the header. */
    purpose?: string;
    /** On its tab, if that is not its name. */
    label?: string;
    render(context: Context): unknown;
    /** What else to show on coming to it. */
    arrive?(store: Store): Destination;
    /** It has a place of its own for notices, which otherwise float at its foot. */
    placesNotices?: boolean;
  };
  tool?: ToolName;
  slots?: Partial<Record<Slot, (context: Context) => unknown>>;
  /** What it needs of the next frame. The frame is asked for again whenever this changes. */
  questions?(state: State, plane: Plane): Questions;
  /** Work that follows from the state and is no part of drawing it, such as starting workers. */
  follow?(store: Store): void;
  /** Hears a click on a wire or a unit of the diagram. It returns true if it takes the click from the inspector. */
  onSelect?(context: Context, place: Place): boolean;
  /** What it draws over the diagram. */
  overDiagram?(context: Context, shown: Shown, layout: Layout): unknown;
  /** Hears each key that no control has a use for. */
  onKey?(context: Context, event: KeyboardEvent): void;
}

export const features: Feature[] = [];

export function addFeature(feature: Feature): void {
  features.push(feature);
}

/** What each feature puts in a slot. Each keeps its place in the list, so that one appearing does not redraw another. */
export function slot(context: Context, name: Slot): unknown[] {
  return features.map(({ slots }) => slots?.[name]?.(context) ?? nothing);
}

export const tools = (): ToolName[] => features.flatMap(({ tool }) => tool ?? []);

export const isFilled = (contents: unknown[]): boolean => contents.some((content) => content !== nothing);
