// @ts-check
// A slider over figures that were drawn ahead.

/**
 * Builds a slider's controls. The timeline has a step for each value, whose picture is the figure's
 * HTML in fragments.
 * @param {HTMLElement} host
 * @param {HTMLElement} frame
 * @param {{ timeline: { strings: string[], opensAt: number }, name: string }} slider
 */
function startSlider(host, frame, { timeline, name }) {
  const { steps } = /** @type {{ steps: { words: string, picture: number[] }[] }} */ (unpack(timeline));
  const bar = add(frame, "label", { class: "drag" });
  const value = add(bar, "b");
  value.style.minWidth = `${name.length + 3 + Math.max(...steps.map((step) => step.words.length))}ch`;
  const input = add(bar, "input", { type: "range", min: 0, max: steps.length - 1, value: timeline.opensAt, "aria-label": name });
  const view = add(frame, "div", { class: "view" });
  keepKeys(host, /^(Arrow.*|Home|End)$/);

  function show() {
    const { words, picture } = steps[input.valueAsNumber];
    value.textContent = `${name} = ${words}`;
    input.setAttribute("aria-valuetext", words);
    // The crate wrote this HTML, and escaped any text in it.
    view.innerHTML = picture.map((number) => timeline.strings[number]).join("");
  }

  input.oninput = () => {
    // The view never gets shorter during a drag, so that the page holds still under the finger.
    view.style.minHeight = `${view.offsetHeight}px`;
    show();
  };
  new ResizeObserver(() => requestAnimationFrame(() => view.style.removeProperty("min-height"))).observe(bar);
  show();
}
