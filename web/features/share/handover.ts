import ownText from "built:own-text";
import { html, nothing } from "lit";
import { fileStem, SCRIPT_NAME, titleOf, writeElement, writeIframe } from "../../../bindings/src/pack/markup.ts";
import { writePage } from "../../../bindings/src/pack/page.ts";
import { writeScorm } from "../../../bindings/src/pack/scorm.ts";
import { NEEDED_BROWSERS } from "../../state/browsers.ts";
import { messageOf } from "../../state/faults.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { download } from "../../ui/download.ts";
import { changeDraft, type Draft, type Format } from "./draft.ts";
import { isPrivate, ownSite, pageAddress, scriptAddress } from "./own-site.ts";

/** A page in a frame may have a header that the preview lacks. */
const HEADER_HEIGHT = 44;
/** A row of panels is this much higher in a wide column than in the preview. */
const WIDE_EXTRA = 26;

const FORMATS: Record<Format, [label: string, help: string]> = {
  link: ["Link", "Whoever opens it gets these settings and data. Nothing is stored on a server."],
  iframe: ["Iframe", "Paste it into the HTML editor of Canvas, Moodle, a blog or a notebook."],
  element: ["Element", "For a page whose HTML you write yourself. It fits the page's width and height."],
  page: ["HTML file", "One file with everything in it. It opens from a disk, a mail or any host, even offline."],
  scorm: ["SCORM", "Upload the zip to your LMS as a SCORM 1.2 package. It reports its score there."],
};

function snippet({ format, setup, height }: Draft, hash: string): string {
  const link = pageAddress() + hash;
  if (format === "element")
    return writeElement(
      setup,
      scriptAddress ?? SCRIPT_NAME,
      `The playground needs JavaScript, and ${NEEDED_BROWSERS}.`,
    );
  return format === "iframe" ? writeIframe(setup, link, height + HEADER_HEIGHT + WIDE_EXTRA) : link;
}

async function copy(store: Store, draft: Draft, button: Element): Promise<void> {
  const hash = await draft.linking;
  if (hash === undefined) return;
  try {
    await navigator.clipboard.writeText(snippet(draft, hash));
    changeDraft(store, { outcome: "Copied." });
  } catch {
    // A frame may be denied the clipboard.
    (button.previousElementSibling as HTMLTextAreaElement).select();
    changeDraft(store, { outcome: "It is selected: press Ctrl+C or ⌘C to copy it." });
  }
}

function saveButton(store: Store, { setup }: Draft, format: "page" | "scorm", look = ""): unknown {
  const save = async () => {
    const name = `${fileStem(titleOf(setup), "playground")}.${format === "page" ? "html" : "zip"}`;
    try {
      const site = await ownSite(store, setup);
      if (format === "page") download(name, "text/html", writePage(site, setup));
      else download(name, "application/zip", writeScorm(site, setup));
      changeDraft(store, { outcome: `Downloading ${name}.` });
    } catch (error) {
      changeDraft(store, { outcome: `${messageOf(error)}.` });
    }
  };
  return html`<button class=${look} title=${FORMATS[format][1]} @click=${save}>
    Download ${format === "page" ? "HTML file" : "SCORM zip"}
  </button>`;
}

const caution = (text: string, remedy: unknown) => html`<div class="share-caution"><p>${text}</p>${remedy}</div>`;

function reach(store: Store, draft: Draft): unknown {
  if (draft.format === "element" && !scriptAddress) {
    return caution(
      `Put ${SCRIPT_NAME} beside your page.`,
      html`<button title="The element's main script."
        @click=${() => download(SCRIPT_NAME, "text/javascript", ownText())}>Download the script</button>`,
    );
  }
  if (draft.format === "element" || !isPrivate(location.href)) return nothing;
  return caution(
    "This address is on your own computer, so it will not work for others. Send them a file instead.",
    saveButton(store, draft, "page"),
  );
}

function offer(store: Store, draft: Draft): unknown {
  const { format, link, outcome } = draft;
  const [label, help] = FORMATS[format];
  const isFile = format === "page" || format === "scorm";
  const note = (text: string) =>
    html`<p class="note" role="status">${outcome ? html`<span class="share-outcome">${outcome}</span>` : text}</p>`;
  if (isFile || (link && link.hash === undefined)) {
    const tooLarge = "The data or the weights are too large for a link or a snippet. A file holds all of it.";
    return html`<div class="share-take">
      ${note(isFile ? help : tooLarge)}${saveButton(store, draft, isFile ? format : "page", "primary")}
    </div>`;
  }
  return html`<div class="share-take">
      <textarea readonly rows=${format === "link" ? 1 : 4} wrap=${format === "link" ? "off" : "soft"} aria-label=${label}
        title=${help} .value=${link?.hash === undefined ? "" : snippet(draft, link.hash)}
        @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea>
      <button class="primary" autofocus title="Copies it to the clipboard."
        @click=${(event: Event) => copy(store, draft, event.target as Element)}>Copy${format === "link" ? " link" : ""}</button>
    </div>
    ${note(help)}${reach(store, draft)}`;
}

/** The link, snippet or file to take away. */
export function handover({ store }: Context, draft: Draft): unknown {
  const formats = Object.entries(FORMATS).map(
    ([format, [label, help]]) => html`<button class="chip" title=${help} aria-pressed=${format === draft.format}
      @click=${() => changeDraft(store, { format: format as Format })}>${label}</button>`,
  );
  return html`<div class="share-handover">
    ${draft.forClass ? html`<div class="chips" role="group" aria-label="Share as">${formats}</div>` : nothing}
    ${offer(store, draft)}
  </div>`;
}
