// Replaces the still picture in `host` with a player. A shadow root keeps its styles and ids apart
// from the page's and from other players'.
function startPlayer(host, css, film) {
  if (host.shadowRoot) return;
  const { nodes, steps } = unpack(film);
  const last = steps.length - 1;
  const root = host.attachShadow({ mode: "open" });
  add(root, "style", {}, css);
  add(root, "slot"); // The still picture, which is what gets printed.
  const frame = add(root, "div", { class: "player", role: "group", "aria-label": "Step player" });
  host.tabIndex = 0;

  const caption = add(frame, "div", { class: "caption", "aria-live": "polite" });
  const stage = add(frame, "div", { class: "stage" });
  const panels = nodes.length ? [treePanel(stage, nodes), stackPanel(stage)] : [];
  if (steps.some((step) => step.picture)) panels.push(statePanel(stage, film.strings, nodes.length && "State"));
  if (nodes.length) panels.push(countsPanel(frame, film.events, steps[last]));
  else if (steps[0].picture) stage.style.height = `${Number(film.strings[steps[0].picture[0]].split(" ")[1]) + 14}px`;
  if (film.ending) add(frame, "div", { class: "ending" }, film.ending);

  const controls = add(frame, "div", { class: "controls" });
  const button = (text, hint, action) => {
    const element = add(controls, "button", { type: "button", title: hint }, text);
    element.onclick = action;
    return element;
  };
  let index = 0;
  let timer = null;

  function show(wanted) {
    index = Math.max(0, Math.min(last, wanted));
    caption.textContent = caption.title = captionOf(steps[index]);
    caption.dataset.kind = steps[index].kind;
    scrubber.value = index;
    position.textContent = `${(index + 1).toLocaleString("en")} / ${steps.length.toLocaleString("en")}`;
    panels.forEach((update) => update(steps[index], index));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
    caption.setAttribute("aria-live", "polite");
  }

  function play() {
    pause();
    if (index === last) show(0);
    const perSecond = Number(speed.value);
    const stride = Math.ceil(perSecond / 25);
    timer = setInterval(() => {
      show(index + stride);
      if (index === last || !host.isConnected) pause();
    }, (1000 * stride) / perSecond);
    playButton.textContent = "Pause";
    caption.setAttribute("aria-live", "off");
  }

  const go = (wanted) => (pause(), show(wanted));
  const toggle = () => (timer ? pause() : play());
  const hasSolutions = film.kinds.includes("s");
  const nextSolution = () => {
    const next = film.kinds.indexOf("s", index + 1);
    go(next >= 0 ? next : film.kinds.indexOf("s"));
  };
  const changeSpeed = (by) => {
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
    if (timer) play();
  };

  button("Start", "Go to the first step (Home)", () => go(0));
  button("Back", "One step back (left arrow)", () => go(index - 1));
  const playButton = button("Play", "Play or pause (space)", toggle);
  playButton.className = "play";
  button("Step", "One step on (right arrow)", () => go(index + 1));
  if (hasSolutions) button("Next solution", "Jump to the next solution (n)", nextSolution);
  const scrubber = add(controls, "input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  scrubber.oninput = () => go(Number(scrubber.value));
  const position = add(controls, "span", { class: "position" });
  position.style.minWidth = `${2 * steps.length.toLocaleString("en").length + 2}ch`;
  const speed = add(controls, "select", { "aria-label": "Speed", title: "Speed (+ and -)" });
  for (const rate of [1, 2, 5, 25, 250]) add(speed, "option", { value: rate }, `${rate} per second`);
  speed.value = 2;
  speed.onchange = () => changeSpeed(0);

  // Only these keys, and only while the player has the focus. All others reach JupyterLab.
  const keys = {
    ArrowLeft: () => go(index - 1),
    ArrowRight: () => go(index + 1),
    Home: () => go(0),
    End: () => go(last),
    " ": toggle,
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    n: hasSolutions && nextSolution,
  };
  host.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key !== "+")) return;
    event.stopPropagation();
    if (event.key === " " && root.activeElement?.matches("button, select")) return;
    event.preventDefault();
    action();
  });
  new ResizeObserver(() => show(index)).observe(stage);
  show(0);
}
