// Reads the cells as ideas, one for each slide that the author asked for. An idea is a list of
// parts: { element, kind, cell, step }. The kind is "text", "code" or "figure", and each step waits
// for a key.
const QUESTION = /[?？]|\b(predict|guess)\b|\bbefore you run\b/i;
const POINTS_BACK = /\b(picture|figure|table|tree|plot|board|map)s? above\b|\bthat (picture|figure|table|plot)\b|上图|上表/i;

const isFigure = (part) => part.kind === "figure";
const isPlayer = (part) => part.element.querySelector(".boardwork-player") !== null;
const says = (part, pattern) => part.kind === "text" && pattern.test(wordsOf(part.element));
const isPredict = (part) =>
  part.kind === "text" && [...part.element.querySelectorAll("strong, b, h1, h2, h3, h4")].some((lead) => /^(Predict\b|预测)/i.test(lead.textContent));
const copyOf = (part, step = part.step) => ({ ...part, element: part.element.cloneNode(true), step });

function wordsOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("code, pre, math, table").forEach((other) => other.remove());
  return copy.textContent;
}

// A Markdown cell gives a part for each block, so that a long one can be continued.
function partsOf(cell) {
  const prose = cell.querySelector(":scope > .prose");
  if (!prose) {
    const halves = [...cell.querySelectorAll(".input, .output_wrapper")];
    return (halves.length ? halves : [cell]).map((element) => ({ element, cell, kind: element.matches(".input") ? "code" : "figure" }));
  }
  const blocks = [...prose.childNodes].filter((node) => node.nodeType === Node.ELEMENT_NODE || (node.nodeType === Node.TEXT_NODE && node.data.trim()));
  return blocks.map((block) => {
    const element = prose.cloneNode();
    element.append(block);
    const isPicture = element.querySelector("img, svg, video") && !element.textContent.trim();
    return { element, cell, kind: isPicture ? "figure" : "text" };
  });
}

// Whether a part could answer what is on the slide before it.
function waits(part, before) {
  const last = before.at(-1);
  const [isAsked, mustPredict] = [before.some((other) => says(other, QUESTION)), before.some(isPredict)];
  if (part.cell === last.cell && part.element.matches(".prose")) {
    // Lists, tables and pictures in a question's own cell belong to the question.
    const isStatement = part.kind === "text" && part.element.matches(":has(> p)") && !says(part, QUESTION);
    return isStatement && (mustPredict || (last.element.matches(":has(> p)") && says(last, /[?？]\s*$/)));
  }
  if (part.cell !== last.cell && part.cell.dataset.slideType === "fragment") return true;
  if (mustPredict) return true;
  if (part.kind === "text") return isAsked || isFigure(last);
  // A player starts at its first step, so it gives nothing away until it is played.
  if (part.cell.querySelector(".boardwork-player")) return false;
  if (isFigure(part)) return isAsked;
  // The code of an exercise or an experiment is part of the question. Other code may spell out the answer.
  return !("task" in part.cell.dataset) && says(last, /[?？]/);
}

// Text that speaks of an earlier slide's figure gets a copy of it.
function withItsFigure(idea, earlier) {
  const opening = idea.filter((part) => part.cell === idea[0].cell);
  const pointer = opening.map((part) => wordsOf(part.element)).join(" ").match(POINTS_BACK)?.[0];
  const isMeant = (part) => (pointer ? part.element.querySelector(/table|表/i.test(pointer) ? "table" : "img, svg") : isFigure(part));
  const figure = earlier.findLast((part) => isMeant(part) && !isPlayer(part));
  const asksAboutIt = isPredict(idea[0]) && figure === earlier.at(-1) && !idea.some(isFigure);
  const pointsBack = pointer && !opening.some(isFigure);
  if (!figure || !(asksAboutIt || pointsBack)) return idea;
  return idea.toSpliced(opening.length, 0, { ...copyOf(figure, opening.at(-1).step), kind: "figure" });
}

function ideasOf(cells) {
  const ideas = [];
  for (const cell of cells) {
    if (!ideas.length || ["slide", "subslide"].includes(cell.dataset.slideType)) ideas.push([]);
    const idea = ideas.at(-1);
    for (const part of partsOf(cell)) {
      idea.push({ ...part, step: idea.length ? idea.at(-1).step + waits(part, idea) : 0 });
    }
  }
  return ideas.filter((idea) => idea.length).map((idea, index, all) => withItsFigure(idea, all.slice(0, index).flat()));
}
