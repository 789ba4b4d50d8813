/** A browser grants the whole screen only just after a key or a click. Where it does not, the layout fills the window. */
export const askForScreen = (host: HTMLElement) => host.requestFullscreen?.().catch(() => {});
