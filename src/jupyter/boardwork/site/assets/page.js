// A table or a formula that is too wide for a phone shrinks while it stays legible, then scrolls.
function fitWidths() {
  for (const element of document.querySelectorAll(":is(.prose, .output_area) :is(table, math)")) {
    element.style.zoom = "";
    const { left, width } = element.getBoundingClientRect();
    const room = element.closest(".prose, .output_area").getBoundingClientRect().right - left;
    if (width > room + 1) element.style.zoom = Math.max(0.65, (room - 8) / width);
  }
}
addEventListener("load", fitWidths);
addEventListener("resize", fitWidths);
addEventListener("toggle", fitWidths, true);
