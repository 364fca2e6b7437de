// Starts every player of this name that hasn't started. VS Code runs a copy of the script at the
// end of the output, so the script's own place says little, and the name says which is ours.
// `film` is the player's data, which timeline.js unpacks.
function startPlayers(name, css, film) {
  const hosts = (document.currentScript?.getRootNode() ?? document).querySelectorAll(`.${name}`);
  for (const host of hosts) if (!host.shadowRoot) startPlayer(host, css, film);
}

// Replaces the still picture in `host` with a player. A shadow root keeps its styles and ids apart
// from the page's and from other players'.
function startPlayer(host, css, film) {
  const { nodes, steps } = unpack(film);
  const listing = listingOf(film.sources);
  const root = host.attachShadow({ mode: "open" });
  add(root, "style", {}, css);
  add(root, "slot"); // The still picture, which is what gets printed.
  const frame = add(root, "div", { class: "player", role: "group", "aria-label": "Step player" });
  const bar = add(frame, "div", { class: "controls" });
  const caption = add(frame, "div", { class: "caption" });
  const stage = add(frame, "div", { class: listing.length ? "stage with-source" : "stage" });

  const panels = [];
  const { go, pause, redraw } = controls(host, bar, steps, (index, isPlaying) => {
    caption.textContent = caption.title = captionOf(steps[index], listing);
    caption.dataset.kind = steps[index].kind;
    caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
    panels.forEach((update) => update(steps[index], index));
  });

  const picture = steps.find((step) => step.picture)?.picture;
  const [width, height] = picture ? film.strings[picture[0]].split(" ").map(Number) : [0, 0];
  stage.style.setProperty("--picture-width", `${width + 12}px`);
  stage.style.setProperty("--picture-height", `${height + 12}px`);
  if (nodes.length) {
    const [main, side] = [add(stage, "div", { class: "main" }), add(stage, "div", { class: "side" })];
    if (listing.length) panels.push(sourcePanel(main, listing, film.stoppedAt));
    // One call is no tree. A watched loop is like that.
    if (nodes.length > 1 || !listing.length) panels.push(treePanel(main, nodes, go, pause));
    else stage.classList.add("no-tree");
    if (picture) panels.push(statePanel(side, film.strings, "State"));
    panels.push(stackPanel(stage.matches(".no-tree") && picture ? main : side, listing));
    panels.push(countsPanel(frame, film.events, steps.at(-1)));
  } else if (picture) {
    panels.push(statePanel(stage, film.strings));
  }
  if (film.notice) add(frame, "div", { class: "notice" }, film.notice);
  new ResizeObserver(redraw).observe(stage);
  go(film.opensAt ?? 0);
}
