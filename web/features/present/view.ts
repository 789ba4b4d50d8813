// The side file of the lecture layout: its beginning and end, and the bar that takes the place of the header's buttons.
import { html, nothing } from "lit";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { addFeature } from "../../ui/features.ts";
import { icon } from "../../ui/icons.ts";
import { isShown, panel } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { claimEscape } from "./escape.ts";
import { invitationView, toggleInvitation } from "./invitation.ts";
import { KEYS, listenForKeys, playButton } from "./keys.ts";
import { fill, panelsIn } from "./panels.ts";
import { takeScreen } from "./screen.ts";
import { endLecture, type Lecture, lecture, toggleSettings } from "./state.ts";
import styles from "./styles.css";

const underWay = new WeakMap<Store, AbortController>();

export function beginLecture(context: Context): void {
  const { store, root } = context;
  if (lecture.of(store.state)) return;
  const ending = new AbortController();
  const { signal } = ending;
  const focused = root.activeElement as HTMLElement | null;
  const end = () => endLecture(store);
  underWay.set(store, ending);
  lecture.set(store, {});
  takeScreen(root, signal);
  listenForKeys(context, signal);
  claimEscape(context, signal);
  store.closing.addEventListener("abort", end, { signal });
  signal.addEventListener("abort", () => {
    fill(context);
    // An element hears P only while the focus is in it.
    (focused?.isConnected ? focused : root.querySelector<HTMLElement>(".actions button"))?.focus({
      preventScroll: true,
    });
  });
}

function panelMenu(context: Context, { filling }: Lecture): unknown {
  const choice = (label: string | null, key: number, chosen?: HTMLElement) =>
    html`<button aria-pressed=${chosen === filling} title="Fills the screen with this."
      popovertarget="lecture-panels" popovertargetaction="hide"
      @click=${({ target }: Event) => {
        // Where there are no popovers, the menu is a dialog.
        (target as Element).closest("dialog")?.close();
        fill(context, chosen);
      }}>${label}<kbd>${key}</kbd></button>`;
  return popover(context, {
    id: "lecture-panels",
    label: "Fill the screen",
    help: "Chooses one panel to fill the screen.",
    look: "quiet",
    face: "Fill the screen",
    content: () => html`<div class="lecture-panels">
      ${choice("All panels", 0)}${panelsIn(context.root).map((one, at) => one && choice(one.getAttribute("aria-label"), at + 1, one))}
      <p class="note">The panels with a picture are listed.</p>
    </div>`,
  });
}

function keyList(context: Context): unknown {
  return popover(context, {
    id: "lecture-keys",
    label: "Keys",
    help: "Lists the keys of the lecture layout.",
    look: "quiet",
    face: "Keys",
    content: () =>
      html`<dl class="help" tabindex="0">${KEYS.map(([key, help]) => html`<dt>${key}</dt><dd>${help}</dd>`)}</dl>`,
  });
}

function bar(context: Context): unknown {
  const { store, state, root } = context;
  const now = lecture.of(state);
  if (!now) return nothing;
  const play = html`<button class="quiet" title="As Space does." @click=${() => playButton(root)?.click()}>Play or pause</button>`;
  const code =
    () => html`<button class="quiet" aria-pressed=${!!now.invitation} title="Takes the room to what is on show (Q)."
    @click=${() => toggleInvitation(context)}>QR code</button>`;
  const hasSettings =
    state.view === "train" && !now.filling && (isShown(context, "data") || isShown(context, "training"));
  const settings = html`<button class="quiet" aria-pressed=${!!now.showsSettings} title="Shows the data and training settings (S)."
    @click=${() => toggleSettings(store)}>Settings</button>`;
  return html`<div class="lecture-bar ${now.showsSettings ? "" : "without-settings"}" role="toolbar" aria-label="Lecture" ${roving()}>
      ${now.filling && playButton(root) ? play : nothing}${hasSettings ? settings : nothing}${panelMenu(context, now)}${panel(context, "share", code)}${keyList(context)}
      <button class="quiet" title="Goes back to the usual layout (P)." @click=${() => endLecture(store)}>${icon("close")}Leave</button>
    </div>
    ${now.invitation ? invitationView(now.invitation) : nothing}`;
}

addFeature({
  styles,
  slots: { banner: bar },
  follow: (store) => lecture.of(store.state) || underWay.get(store)?.abort(),
});
