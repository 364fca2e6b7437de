// The player: a run's steps, with buttons to move through them. timeline.js unpacks `film`.
function start(host, frame, film) {
  const { nodes, steps } = unpack(film);
  const bar = add(frame, "div", { class: "controls" });
  const { go, pause, redraw } = controls(host, bar, steps, (index, isPlaying) => {
    draw(steps[index], index, isPlaying);
    count?.(steps[index]);
  });
  const { stage, draw } = stageOf(frame, film, nodes, steps, go, pause);
  const count = nodes.length ? countsPanel(frame, film.events, steps.at(-1)) : null;
  if (film.notice) add(frame, "div", { class: "notice" }, film.notice);
  new ResizeObserver(redraw).observe(stage);
  go(film.opensAt ?? 0);
}
