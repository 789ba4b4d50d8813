import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";

export interface Lecture {
  /** The panel that fills the screen. */
  filling?: HTMLElement;
  /** Whether Train shows its Data and Training panels. */
  showsSettings?: boolean;
  /** The QR code on show, or why there is none. */
  invitation?: Invitation;
}

export type Invitation = { words: string; code?: { side: number; path: string; address: string } };

/** It is no part of a link, which opens in the usual layout. */
export const lecture = new Slice<Lecture | undefined>(undefined);

export const endLecture = (store: Store) => lecture.set(store, undefined);

export const toggleSettings = (store: Store) =>
  lecture.update(store, { showsSettings: !lecture.of(store.state)?.showsSettings });
