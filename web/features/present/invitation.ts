// The QR code that takes the room to what is on show.
import { html, nothing, type TemplateResult } from "lit";
import { encode } from "uqr";
import { formatCount } from "../../../bindings/src/format.ts";
import { linkIfItFits } from "../../../bindings/src/link-size.ts";
import type { Context } from "../../ui/context.ts";
import { isPrivate, pageAddress } from "../share/own-site.ts";
import { type Invitation, lecture } from "./state.ts";

/** The bytes that the largest QR code holds. */
const LONGEST = 2953;
/** From this length on, a code has over 100 squares along a side. */
const DENSE = 930;
/** The white margin that the standard asks for, in squares. */
const QUIET_ZONE = 4;

function withCode(link: string, words: string): Invitation {
  const { data, size } = encode(link, { border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const warning = link.length >= DENSE ? " The link is long, so the code is fine and may not scan from far away." : "";
  return { words: words + warning, code: { side: size, path: squares.join(""), address: link.replace(/[?#].*/s, "") } };
}

async function invite({ store, address }: Context): Promise<Invitation> {
  if (isPrivate(location.href)) {
    const place = location.protocol === "file:" ? "is a file on this computer" : "has no address beyond this computer";
    return { words: `There is no code, because this page ${place}, which phones cannot open. Put it on a web server.` };
  }
  const { setup, state, run } = store;
  const epoch = state.view === "train" ? run.epochSought : 0;
  const hash = address ? await linkIfItFits({ ...setup, epoch: epoch || setup.epoch }) : location.hash;
  const link = pageAddress() + hash;
  if (hash === undefined || link.length > LONGEST) {
    const why = `There is no code, because the link is too long: a code holds at most ${formatCount(LONGEST)} characters.`;
    return { words: address ? `${why} A table or trained weights make it so. Hand it out with Share.` : why };
  }
  // An element in someone else's page has no address of its own.
  if (!address) return withCode(link, "It opens the page that holds this playground, without the changes made here.");
  return withCode(link, epoch ? `It opens this run at epoch ${formatCount(epoch)}.` : "It opens what is on show.");
}

export async function toggleInvitation(context: Context): Promise<void> {
  const { store } = context;
  const invitation = lecture.of(store.state)?.invitation ? undefined : await invite(context);
  lecture.update(store, { invitation });
}

/** Dark on white in both themes, which is what every camera reads. */
export function invitationView({ words, code }: Invitation): TemplateResult {
  const picture = ({ side, path }: NonNullable<typeof code>) =>
    html`<svg role="img" aria-label="QR code" viewBox="0 0 ${side} ${side}" shape-rendering="crispEdges">
      <path fill="#fff" d="M0 0H${side}V${side}H0z" /><path fill="#000" d=${path} />
    </svg>`;
  return html`<section class="lecture-code" aria-label="Follow along">
    ${code ? picture(code) : nothing}
    <div role="status">
      <h2>${code ? "Scan to follow along" : "No QR code"}</h2>
      <p>${words}</p>
      ${code ? html`<p class="note">${code.address}</p>` : nothing}
    </div>
  </section>`;
}
