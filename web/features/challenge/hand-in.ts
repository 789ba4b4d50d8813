import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import { formatCount } from "../../../bindings/src/format.ts";
import { writeLink } from "../../../bindings/src/link.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { download } from "../../ui/download.ts";

/** Mail, chat and the text fields of course systems may cut a longer link. */
const LONGEST_SAFE_LINK = 2000;

const selectAll = (event: Event) => (event.target as HTMLInputElement).select();

async function copy(event: Event): Promise<void> {
  const row = (event.currentTarget as Element).parentElement as Element;
  const input = row.querySelector("input") as HTMLInputElement;
  const outcome = row.querySelector("output") as HTMLOutputElement;
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    outcome.value = "Copied.";
  } catch {
    outcome.value = "This page may not use the clipboard. The text is selected: copy it yourself.";
  }
}

async function choices({ state: { challenge, experiment }, address }: Context): Promise<TemplateResult> {
  // The address of someone else's page would not open the answer, so there it is only the part after "#".
  const link = address
    ? location.href.split("#")[0] + (await writeLink({ challenge, experiment }))
    : await writeLink({ experiment });
  const isLong = link.length > LONGEST_SAFE_LINK;
  const save = () => download("answer.json", "application/json", `${JSON.stringify(experiment, null, 2)}\n`);
  const asFile = html`<button class=${isLong ? "primary" : ""} title="Saves your settings as answer.json." @click=${save}>Save as a file</button>`;
  const asLink = html`<div class="open-link">
    <label class="field"><span>Your answer as ${address ? "a link" : "text"}</span>
      <input type="text" readonly .value=${link} @focus=${selectAll} />
    </label>
    <button title="Copies it to the clipboard." @click=${copy}>Copy</button>
    <output class="note"></output>
  </div>`;
  if (!isLong) return html`<p>Send either one to your teacher, who can run the same check on it.</p>${asLink}${asFile}`;
  return html`<p>Send the file to your teacher, who can run the same check on it.</p>
    ${asFile}${asLink}
    <p class="note">It has ${formatCount(link.length)} characters, and may be cut short when you paste it.</p>`;
}

function content(context: Context): TemplateResult {
  const { challenge, experiment } = context.state;
  return html`<div class="hand-in">${guard([challenge, experiment], () => until(choices(context), ""))}</div>`;
}

export function handInButton(context: Context): TemplateResult {
  return popover(context, {
    id: "hand-in",
    label: "Hand in",
    help: "Your answer as a link or a file.",
    look: "",
    face: "Hand in",
    content: () => content(context),
  });
}
