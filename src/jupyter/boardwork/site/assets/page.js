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

// Gives the style sheet a figure's width, and the halves of a pair, which a phone stacks.
function measure(image) {
  const svg = new DOMParser().parseFromString(atob(image.src.split(",")[1]), "image/svg+xml").documentElement;
  const { naturalWidth: width, naturalHeight: height } = image;
  image.style.setProperty("--width", `${width}px`);
  // The crate draws a pair as one picture. Its last shape is in the right half, and is only moved across.
  const move = svg.lastElementChild?.transform?.baseVal.consolidate()?.matrix;
  if (!(move?.a === 1 && move.e > 0 && move.f === 0)) return;
  const half = (part, alt) => Object.assign(image.cloneNode(), { alt, className: "half", style: `--width: ${part}px; aspect-ratio: ${part} / ${height}` });
  image.after(half(move.e, image.alt), half(width - move.e, ""));
}
addEventListener("load", () => document.querySelectorAll(".output_area img[src^='data:image/svg+xml;base64,']:not(.boardwork-player *)").forEach(measure));
