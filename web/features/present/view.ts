// The side file of the lecture layout: its beginning and end, and the bar that takes the place of the header's buttons.
import { html, nothing } from "lit";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { addFeature } from "../../ui/features.ts";
import { icon } from "../../ui/icons.ts";
import { panel } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { invitationView, toggleInvitation } from "./invitation.ts";
import { KEYS, listenForKeys, playButton } from "./keys.ts";
import { fill, panelsIn } from "./panels.ts";
import { takeScreen } from "./screen.ts";
import { endLecture, type Lecture, lecture } from "./state.ts";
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
  root.host.addEventListener("fullscreenchange", () => root.host.matches(":fullscreen") || end(), { signal });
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
      }}>${label}${key <= 9 ? html`<kbd>${key}</kbd>` : nothing}</button>`;
  return popover(context, {
    id: "lecture-panels",
    label: "Fill the screen",
    help: "Chooses one panel to fill the screen.",
    look: "quiet",
    face: "Fill the screen",
    content: () => html`<div class="lecture-panels">
      ${choice("All panels", 0)}${panelsIn(context.root).map((one, at) => choice(one.getAttribute("aria-label"), at + 1, one))}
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
  return html`<div class="lecture-bar" role="toolbar" aria-label="Lecture" ${roving()}>
      ${now.filling && playButton(root) ? play : nothing}${panelMenu(context, now)}${panel(context, "share", code)}${keyList(context)}
      <button class="quiet" title="Goes back to the usual layout (Escape)." @click=${() => endLecture(store)}>${icon("close")}Leave</button>
    </div>
    ${now.invitation ? invitationView(now.invitation) : nothing}`;
}

addFeature({
  styles,
  slots: { banner: bar },
  follow: (store) => lecture.of(store.state) || underWay.get(store)?.abort(),
});
