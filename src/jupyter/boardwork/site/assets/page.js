// @ts-check
// Finishes a lesson's page, once render.js has given its contents their final size.

/** Shrinks each table or formula that is too wide, while it stays legible. Past that, it scrolls. */
function fitWidths() {
  for (const element of document.querySelectorAll(":is(.prose, .output) :is(table, mjx-math)")) {
    const box = element.closest(".prose, .output");
    if (!box || !(element instanceof HTMLElement)) continue;
    element.style.zoom = "";
    const { left, width } = element.getBoundingClientRect();
    const room = box.getBoundingClientRect().right - left;
    if (width > room + 1) element.style.zoom = String(Math.max(0.7, (room - 8) / width));
  }
}

addEventListener("rendered", () => {
  fitWidths();
  // Scroll to the linked heading again, since rendering has replaced that element.
  if (location.hash) location.replace(location.hash);
});
addEventListener("resize", fitWidths);
addEventListener("toggle", fitWidths, true);
