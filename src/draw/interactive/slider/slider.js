// A slider over figures that were drawn ahead. `timeline` holds one step for each value.
// A picture shrinks to stay in view with its slider, but only while its labels stay legible.
const [TALLEST, SMALLEST_SCALE] = [570, 0.7];

function startSlider(host, frame, { timeline, name }) {
  const { steps } = unpack(timeline);
  const bar = add(frame, "label", { class: "drag" });
  const value = add(bar, "b");
  value.style.minWidth = `${name.length + 3 + Math.max(...steps.map((step) => step.words.length))}ch`;
  const input = add(bar, "input", { type: "range", min: 0, max: steps.length - 1, value: timeline.opensAt, "aria-label": name });
  const view = add(frame, "div", { class: "view" });
  keepKeys(host, /^(Arrow.*|Home|End)$/);

  const sizeOf = ({ picture }) => timeline.strings[picture[0]].split(" ").map((pixels) => Number(pixels) + 24);
  const scaleOf = ([width, height], room) => Math.max(SMALLEST_SCALE, Math.min(1, room / width, TALLEST / height));

  function draw(step) {
    view.replaceChildren();
    // The crate wrote this HTML and these shapes, and escaped any text in them.
    if (!step.picture) return (view.innerHTML = step.details);
    const [width, height] = sizeOf(step);
    const svg = add(view, "svg", { role: "img", "aria-label": step.details, viewBox: `-12 -12 ${width} ${height}` });
    Object.assign(svg.style, { width: `${width * scaleOf([width, height], Infinity)}px`, minWidth: `${SMALLEST_SCALE * width}px` });
    const shapes = step.picture.slice(1).map((number) => timeline.strings[number]);
    svg.innerHTML = `<rect x="-12" y="-12" width="${width}" height="${height}" rx="8" fill="#fff"/>${shapes.join("")}`;
  }

  function show() {
    const step = steps[input.value];
    value.textContent = `${name} = ${step.words}`;
    input.setAttribute("aria-valuetext", step.words);
    draw(step);
    // A table's height isn't known ahead.
    if (!step.picture) view.style.minHeight = `${view.offsetHeight}px`;
  }

  // Room for the tallest picture, so that the page holds still under the finger.
  function makeRoom() {
    const heights = steps.filter((step) => step.picture).map(sizeOf).map((size) => size[1] * scaleOf(size, view.clientWidth));
    view.style.minHeight = `${Math.ceil(Math.max(0, ...heights))}px`;
  }

  input.oninput = show;
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(bar);
  makeRoom();
  show();
}
