// A player that stops and asks. Each question shows step `at`, and its answer uncovers up to `to`.
const CODE = "\u0001";

function start(host, frame, film) {
  const { nodes, steps } = unpack(film);
  const bar = add(frame, "div", { class: "controls" });
  const count = add(bar, "span", { class: "count" });
  const position = add(bar, "span", { class: "position" });
  const [back, step, next] = ["Back", "Step", "Next"].map((name) => add(bar, "button", { type: "button" }, name));
  next.className = "go";
  const box = add(frame, "div", { class: "question" });
  const prompt = add(box, "p", { class: "prompt", "aria-live": "polite" });
  const options = add(box, "div", { class: "options" });
  const outcome = add(box, "p", { class: "outcome", "aria-live": "polite" });
  const { stage, draw } = stageOf(frame, film, nodes, steps, () => {}, () => {});
  if (film.notice) add(frame, "div", { class: "notice" }, film.notice);

  let [round, number, score] = [0, 0, 0];
  // The step on show, the last that may be shown, and the question that waits for an answer.
  let [index, uncovered, open] = [0, 0, null];
  let mark;

  function show(wanted) {
    index = Math.max(0, Math.min(uncovered, wanted));
    position.textContent = `step ${commas(index + 1)}`;
    back.setAttribute("aria-disabled", index === 0);
    step.setAttribute("aria-disabled", index === uncovered);
    next.setAttribute("aria-disabled", open !== null);
    const offers = (open?.at === index ? open.options : []).map(({ call, area }, at) => ({ node: nodes[call], area, letter: letterOf(at), pick: () => pick(at) }));
    draw({ ...steps[index], offers, hidesCallers: open?.hidesCallers }, index, false);
  }

  function ask() {
    open = film.rounds[round][number];
    count.textContent = `Question ${number + 1} of ${film.rounds[round].length}`;
    [next.textContent, prompt.className, outcome.className, outcome.textContent] = ["Next", "prompt", "outcome", ""];
    say(prompt, open.prompt, CODE);
    mark = optionButtons(options, open.options.map((option) => option.text), pick, CODE);
    show((uncovered = open.at));
  }

  function pick(picked) {
    if (!open?.options[picked]) return;
    const { why } = open.options[picked];
    mark(picked, open.options.findIndex((option) => !option.why));
    outcome.classList.add(why ? "wrong" : "right");
    say(outcome, why ? `No. ${why}` : "Right.", CODE);
    [score, uncovered, open] = [score + !why, open.to, null];
    show(uncovered);
    next.focus({ preventScroll: true });
  }

  function finish() {
    [count.textContent, next.textContent] = ["Finished", "Again"];
    [prompt.className, prompt.textContent] = ["prompt score", `Your score: ${score} of ${number}`];
    options.replaceChildren();
    outcome.className = "outcome";
    outcome.textContent = film.rounds.length > 1 ? "Again asks another set of questions." : "This run is too short for other questions.";
    uncovered = steps.length - 1;
    show(index);
  }

  next.onclick = () => {
    if (open) return;
    const last = film.rounds[round].length;
    if (++number > last) [round, number, score] = [(round + 1) % film.rounds.length, 0, 0];
    number === last ? finish() : ask();
  };
  back.onclick = () => show(index - 1);
  step.onclick = () => show(index + 1);

  // JupyterLab has shortcuts for most letters, so a slip of the finger mustn't reach it.
  keepKeys(host, /^(.|Enter|Arrow(Left|Right))$/);
  host.tabIndex = 0;
  host.addEventListener("keydown", (event) => {
    const isOnButton = host.shadowRoot.activeElement?.matches("button");
    const letter = /^[a-d]$/i.test(event.key) && (() => pick("abcd".indexOf(event.key.toLowerCase())));
    const action = letter || { ArrowLeft: back.onclick, ArrowRight: step.onclick, Enter: !isOnButton && next.onclick }[event.key];
    if (!action || isShortcut(event)) return;
    event.preventDefault();
    action();
  });
  new ResizeObserver(() => show(index)).observe(stage);
  ask();
}
