import { linkFault, presentLink } from "../state/open-link.ts";
import type { Store } from "../state/store.ts";

const WHOLE_LINK = /^((https?|file):\/\/\S*)?#\S+=\S*$|^(https?:\/\/)?playground\.tensorflow\.org\S*$/;

/** Opens a link that is pasted anywhere but in a field. It is a part of Share, and is hidden with it. */
export function openPastedLinks(store: Store): void {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    const inField = event.composedPath().some((target) => (target as Element).matches?.(":read-write"));
    if (inField || store.state.hidden.has("share") || !WHOLE_LINK.test(text)) return;
    event.preventDefault();
    presentLink(store, text).catch((error) => store.complain(linkFault(error)));
  });
}
