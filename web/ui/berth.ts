// In the Train view a popover takes the room of something that can be spared, and leaves the result, the curves and
// the other settings in sight.

/** A popover needs about this much room. With less, it opens beside its button. */
const LEAST = { width: 220, height: 200 };

export function berth(popover: HTMLElement): void {
  const view = popover.closest(".train-view");
  const [side, network, outcome, whole] = [".side", ".network", ".outcome", ".workbench"].map((name) =>
    view?.querySelector(name),
  );
  const place = (name: string, left: number, right: number, top: number, bottom: number): boolean => {
    const [from, to] = [Math.max(4, top), Math.min(innerHeight - 4, bottom)];
    if (right - left < LEAST.width || to - from < LEAST.height) return false;
    popover.dataset.berth = name;
    const box = { left: left + scrollX, top: from + scrollY, width: right - left, height: to - from };
    for (const [edge, pixels] of Object.entries(box)) popover.style.setProperty(`--${edge}`, `${pixels}px`);
    return true;
  };
  const over = (name: string, element?: Element | null) => {
    const box = element?.getBoundingClientRect();
    return !!box && !element?.contains(popover) && place(name, box.left, box.right, box.top, box.bottom);
  };
  // On a narrow screen the workbench is no box of its own, and its panels pass under the result.
  if (outcome && !whole?.clientWidth) {
    const { left, right, bottom } = outcome.getBoundingClientRect();
    place("foot", left, right, bottom + 4, innerHeight);
  } else if (!over("side", side) && !over("network", network)) over("diagram", view?.querySelector(".diagram"));
}
