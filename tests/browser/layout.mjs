// Where things are on the screen.

import assert from "node:assert/strict";

export const boxOf = (ui, selector) => ui.element.locator(selector).first().boundingBox();

/** Whether two boxes share more than their edges. */
export const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1;

export const focusedName = (ui) =>
  ui.element.evaluate(
    ({ shadowRoot: { activeElement: one } }) =>
      one?.ariaLabel ?? (one?.labels?.[0] ?? one)?.textContent.trim().replace(/\s+/g, " "),
  );

export async function assertInView(ui, selector) {
  const [box, screen] = [await boxOf(ui, selector), ui.page.viewportSize()];
  const isInView =
    box.x >= 0 && box.y >= 0 && box.x + box.width <= screen.width + 1 && box.y + box.height <= screen.height + 1;
  assert.ok(isInView, `${selector} is at ${JSON.stringify(box)}`);
}

/** Nothing that can be seen or used lies under this. */
export async function assertUncovered(ui, selector) {
  const covered = await ui.element.locator(selector).evaluate((cover) => {
    const over = cover.getBoundingClientRect();
    const isUnder = (one) => {
      const { left, right, top, bottom } = one.getBoundingClientRect();
      return left < over.right - 1 && right > over.left + 1 && top < over.bottom - 1 && bottom > over.top + 1;
    };
    return [...cover.getRootNode().querySelectorAll("button, input, select, canvas")]
      .filter((one) => !cover.contains(one) && one.checkVisibility({ visibilityProperty: true }) && isUnder(one))
      .map((one) => one.outerHTML.slice(0, 80));
  });
  assert.deepEqual(covered, []);
}
