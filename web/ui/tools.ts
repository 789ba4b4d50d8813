// What the inspection tools share: being opened and closed, and the frame around them.
import { html, nothing, type TemplateResult } from "lit";
import type { Shown, State } from "../state/state.ts";
import type { Context } from "./context.ts";
import { iconButton } from "./controls.ts";
import { addFeature, type Feature, type ToolName, tools } from "./features.ts";
import { isShown } from "./part.ts";
import { pointable } from "./pointing.ts";

export interface Tool extends Pick<Feature, "styles" | "follow">, Required<Pick<Feature, "questions">>, ToolName {
  slot: "beside" | "below";
  /** The frame has its answers only from the first one after the tool was opened. */
  render(context: Context, shown: Shown): unknown;
}

export const isOpen = ({ open }: State, name: string): boolean => open?.includes(name) ?? false;

/** A tool that is closed asks nothing, and so costs nothing. */
export function addTool(tool: Tool): void {
  const render = (context: Context) => {
    const { state } = context;
    return state.shown && isOpen(state, tool.name)
      ? pointable(context, ["inspect"], tool.render(context, state.shown))
      : nothing;
  };
  addFeature({
    ...tool,
    tool,
    questions: (state, plane) => (isOpen(state, tool.name) ? tool.questions(state, plane) : {}),
    slots: { [tool.slot]: render },
  });
}

const slotOf = (name: string) => tools().find((tool) => tool.name === name)?.slot;

/**
 * A tool that is opened replaces the one in its place, which would hide it. It comes into sight, but only on a whole
 * page, which may scroll itself.
 */
export function setOpen({ store, address, root }: Context, name: string, opens: boolean): void {
  const others = store.state.open?.filter((other) => (opens ? slotOf(other) !== slotOf(name) : other !== name)) ?? [];
  store.showTools(opens ? [...others, name] : others);
  if (!opens || !address) return;
  void root.host.ready.then(() => root.querySelector(`[data-panel=${name}]`)?.scrollIntoView({ block: "nearest" }));
}

/** The focus goes back to what opened the tool. */
export function closeTool(context: Context, name: string): void {
  const opener =
    context.root.querySelector<HTMLElement>(`[data-tool=${name}]`) ?? context.root.querySelector(".unit.selected");
  opener?.focus({ preventScroll: true });
  setOpen(context, name, false);
}

/** There is none if the tools' buttons are hidden, since a tool that the teacher opened could not be opened again. */
export function closeButton(context: Context, name: string, label: string): unknown {
  return isShown(context, "inspect") ? iconButton("close", `Close ${label}`, () => closeTool(context, name)) : nothing;
}

/** A panel with the tool's label and a button that closes it. `look` is its class, and `extra` stands in its heading. */
export function toolPanel(
  context: Context,
  { name, label = name, help }: ToolName,
  look: string,
  body: unknown,
  extra?: unknown,
): TemplateResult {
  return html`<section class="panel ${look}" data-panel=${name} aria-label=${label}>
    <div class="heading"><h2 title=${help ?? nothing}>${label}</h2>${extra}${closeButton(context, name, `the ${label.toLowerCase()}`)}</div>
    ${body}
  </section>`;
}
