import { html, nothing } from "lit";
import { answerName, answerText } from "../../../bindings/src/figures/pictures.ts";
import type { Shown } from "../../ui/context.ts";

/** For a screen reader, what the diagram shows of the picture that is sent through the network. */
export function lookSummary({ plane, frame: { look } }: Shown): unknown {
  if (!look) return nothing;
  const given = look.target === null ? "your drawing" : `a picture labelled ${answerName(plane, look.target)}`;
  return html`<span role="img" aria-label="For ${given}, the network says ${answerText(plane, look)}."></span>`;
}
