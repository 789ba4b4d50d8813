import { html, type TemplateResult } from "lit";

const PATHS = {
  play: "M5 3.2v9.6L13 8z",
  pause: "M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z",
  step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  reset: "M3 8a5 5 0 1 0 1.6-3.7M4.2 1.8v2.8H7",
  dice: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5.5 5.5h.01M8 8h.01M10.5 10.5h.01",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  up: "m4.5 10 3.5-3.5 3.5 3.5",
  down: "m4.5 6 3.5 3.5L11.5 6",
  tick: "m3.2 8.6 3.2 3.2 6.4-7.2",
  ring: "M8 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8z",
  left: "M10 4.5 6.5 8l3.5 3.5",
  right: "M6 4.5 9.5 8 6 11.5",
  close: "m4 4 8 8M12 4l-8 8",
  help: "M8 14.2A6.2 6.2 0 1 0 8 1.8a6.2 6.2 0 0 0 0 12.4zM6.3 6.4a1.75 1.75 0 1 1 2.5 1.6c-.5.3-.8.6-.8 1.1M8 11.3h.01",
  pencil: "M2.5 13.5l.8-3.3 7.5-7.5 2.5 2.5-7.5 7.5zM9.2 4.3l2.5 2.5",
  table: "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.6h11M6.5 3v10",
  undo: "M5.5 3.5 2.5 6.5l3 3M2.5 6.5h7.5a3.2 3.2 0 0 1 0 6.4H7",
  redo: "m10.5 3.5 3 3-3 3M13.5 6.5H6a3.2 3.2 0 0 0 0 6.4h3",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  link: "M6.8 9.2a2.8 2.8 0 0 0 4 0l2.2-2.2a2.8 2.8 0 0 0-4-4l-.8.8M9.2 6.8a2.8 2.8 0 0 0-4 0L3 9a2.8 2.8 0 0 0 4 4l.8-.8",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  screen: "M2 3h12v8H2zM8 11v2.5M5.5 13.5h5",
  sliders: "M2.5 5h6M11.5 5h2M2.5 11h2M7.5 11h6M10 3.3v3.4M6 9.3v3.4",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

export function iconButton(name: IconName, label: string, act: () => void, disabled = false): TemplateResult {
  // Not `disabled`, which would drop the keyboard's focus as the last click uses the button up.
  return html`<button class="quiet square" aria-label=${label} title=${label} aria-disabled=${disabled}
    @click=${() => disabled || act()}>${icon(name)}</button>`;
}
