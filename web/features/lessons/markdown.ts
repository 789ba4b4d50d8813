// The side file that reads a step's Markdown. Its tokens become templates, and no text is ever parsed as HTML.
import { tex } from "@mdit/plugin-tex";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import temml from "temml";
import { addFeature } from "../../ui/features.ts";
import styles from "./markdown.css";

addFeature({ styles });

/** A star between two letters or numbers, as in `2*x`, is a times sign. Markdown would take it for emphasis. */
function timesSigns(markdown: MarkdownIt): void {
  markdown.inline.ruler.before("emphasis", "times", (state, isSilent) => {
    if (!/^[A-Za-z\d)]\*[A-Za-z\d(]$/.test(state.src.slice(Math.max(0, state.pos - 1), state.pos + 2))) return false;
    if (!isSilent) state.pending += "*";
    state.pos++;
    return true;
  });
}

/** The "zero" preset has every rule off, among them raw HTML and images. */
const reader = (rules: string[]) =>
  new MarkdownIt("zero", { linkify: true })
    .enable(["emphasis", "escape", "backticks", "newline", ...rules])
    .use(cjkFriendly)
    .use(timesSigns)
    .use(tex, { delimiters: "all", render: () => "" });

const inButton = reader([]);
const inStep = reader(["list", "link", "linkify", "autolink"]);
inStep.validateLink = (address) => /^(https?:\/\/|mailto:)/i.test(address);
// A name such as "model.py" is no address.
inStep.linkify.set({ fuzzyLink: false });

/** Temml builds MathML nodes. Without `trust` it makes no link or image, and a bad formula is shown as it was typed. */
function formula(source: string, displayMode: boolean): unknown {
  const holder = Object.assign(document.createElement("span"), { className: displayMode ? "tex displayed" : "tex" });
  // A formula that is wider than the step scrolls, which the keyboard must be able to do too.
  if (displayMode) holder.tabIndex = 0;
  try {
    temml.render(source, holder, { displayMode, throwOnError: true, trust: false, maxSize: [20, 200] });
    return holder;
  } catch (error) {
    return html`<code class="bad-formula" title=${(error as Error).message}>${source}</code>`;
  }
}

function draw(token: Token, inside: unknown): unknown {
  switch (token.type) {
    case "inline":
      return drawAll(token.children ?? []);
    case "paragraph_open":
      return token.hidden ? inside : html`<p dir="auto">${inside}</p>`;
    case "bullet_list_open":
      return html`<ul dir="auto">${inside}</ul>`;
    case "ordered_list_open":
      return html`<ol dir="auto" start=${token.attrGet("start") ?? nothing}>${inside}</ol>`;
    case "list_item_open":
      return html`<li>${inside}</li>`;
    case "em_open":
    case "strong_open":
      return token.markup === "_" ? html`<i>${inside}</i>` : html`<b>${inside}</b>`;
    case "link_open":
      return html`<a href=${token.attrGet("href")} target="_blank" rel="noopener noreferrer">${inside}</a>`;
    case "code_inline":
      return html`<code>${token.content}</code>`;
    case "math_inline":
    case "math_block":
      return formula(token.content, token.type === "math_block");
    case "softbreak":
    case "hardbreak":
      return html`<br />`;
    default:
      return token.content;
  }
}

/** The tokens are a flat list, in which one that opens is later followed by one that closes. */
function drawAll(tokens: Iterable<Token>): unknown[] {
  const rest = tokens[Symbol.iterator]();
  const untilClosed = (): unknown[] => {
    const drawn: unknown[] = [];
    for (let next = rest.next(); !next.done && next.value.nesting >= 0; next = rest.next()) {
      drawn.push(draw(next.value, next.value.nesting > 0 ? untilClosed() : nothing));
    }
    return drawn;
  };
  return untilClosed();
}

export const blocks = (text: string): unknown => guard([text], () => drawAll(inStep.parse(text, {})));
export const phrase = (text: string): unknown => guard([text], () => drawAll(inButton.parseInline(text, {})));
