/** The playground beside a lesson's words. */
export const liveOf = (page) => page.locator(".lesson > mlp-playground");

/** Waits until that playground rests at this epoch. */
export async function liveEpochIs(ui, epoch) {
  await ui.until((element, at) => element.shadowRoot.querySelector("mlp-playground")?.metrics?.epoch === at, epoch);
  await ui.button("Play").waitFor();
}
