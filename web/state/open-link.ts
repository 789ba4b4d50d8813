import { openLink } from "../../bindings/src/link.ts";
import type { Setup } from "../../bindings/src/setup.ts";
import { messageOf } from "./faults.ts";
import type { Store } from "./store.ts";

/** Gives a link's setup to `present`, or throws and changes nothing. By default it is a step that Back undoes. */
export async function presentLink(
  store: Store,
  link: string,
  present = (setup: Setup) => {
    store.present(setup);
    store.navigate({});
  },
): Promise<void> {
  const { setup, warnings } = await openLink(store.runtime.engine, link);
  present(setup);
  if (warnings.length === 0) return;
  store.notify(`Not all of this link could be followed. ${warnings.join(" ")}`);
}

export const linkFault = (error: unknown): string => `This link could not be opened: ${messageOf(error)}.`;
