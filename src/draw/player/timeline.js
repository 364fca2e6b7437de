// Unpacks the data that timeline.rs wrote into one complete state per step, so any step can be shown
// without replaying those before it. A step's kind is a letter:
// c call, l line, p picture, x rejection, s solution, d dead end, r return, b return from a dead
// end, and f a frame of `draw::steps`.
const isReturn = (kind) => kind === "r" || kind === "b";

function unpack(film) {
  const numbers = (text) => (text ? text.split(" ").map(Number) : []);
  const changed = (list, [kept, ...added]) => list.slice(0, kept).concat(added);
  const [nodes, steps] = [[], []];
  let node = null;
  let [shapes, variables] = [[], []];
  let counts = { calls: 0, rejected: 0, solutions: 0, events: film.events.map(() => 0) };
  let latestPicture = null;

  film.steps.split(",").forEach((packed, index) => {
    const fields = packed.split(";");
    const [words, newShapes, [line, callersLine], newVariables, events] = [0, 1, 2, 3, 4].map((at) => numbers(fields[at]));
    const kind = film.kinds[index];
    const step = { kind, words: film.strings[words[0]] ?? "", line, variables: [] };
    counts = {
      calls: counts.calls + (kind === "c"),
      rejected: counts.rejected + (kind === "x"),
      solutions: counts.solutions + (kind === "s"),
      events: counts.events.map((count, event) => count + (events[event] ?? 0)),
    };
    if (kind === "c") {
      const [x, labelWidth, answerWidth] = film.boxes.slice(3 * nodes.length, 3 * nodes.length + 3);
      // The caller's values are known only if the line that made this call is among the steps.
      const known = node?.latest?.kind === "l" && index < film.linesEnd ? node.latest.variables : [];
      node = {
        number: nodes.length + 1,
        label: step.words,
        choice: film.strings[words[1]],
        parent: node,
        caller: { line: callersLine, variables: known.filter((variable) => variable.isSteady) },
        level: node ? node.level + 1 : 0,
        picture: node?.picture,
        x, labelWidth, answerWidth,
        calledAt: index, returnedAt: Infinity, markedAt: Infinity,
      };
      nodes.push(node);
    }
    if (newVariables.length) {
      variables = changed(variables, newVariables);
      step.variables = readVariables(variables.map((number) => film.strings[number]), node?.latest);
      if (node) node.latest = step;
    }
    if (newShapes.length) {
      step.picture = shapes = changed(shapes, newShapes);
      // A rejected choice leaves the state as it was.
      if (node && kind !== "x") latestPicture = node.picture = shapes;
    } else {
      step.picture = node?.picture;
      step.isPictureOld = Boolean(line) || step.picture !== latestPicture;
    }
    const mark = { s: "s", d: "d", b: "d" }[kind];
    if (node && mark && node.mark !== mark) Object.assign(node, { mark, markedAt: index });
    steps.push(Object.assign(step, { node, counts }));
    if (isReturn(kind)) node = Object.assign(node, { returnedAt: index, answer: step.words }).parent;
  });
  return { nodes, steps };
}

// Each is a letter for how it was read (see playback.rs), a name, a space and the value.
function readVariables(packed, before) {
  return packed.map((text) => {
    const [how, space] = [text[0], text.indexOf(" ")];
    const [name, value] = [text.slice(1, space), "sv".includes(how) ? text.slice(space + 1) : null];
    const old = before?.variables.find((variable) => variable.name === name);
    const isChanged = Boolean(before) && value !== null && value !== old?.lastKnown;
    return { name, value, lastKnown: value ?? old?.lastKnown, isChanged, isSteady: how === "s", hasNoDebug: how === "n" };
  });
}

function captionOf({ kind, words, node, counts, line, variables }, listing) {
  const name = node?.label ?? "The top level";
  switch (kind) {
    case "c": {
      const chooses = node.choice ? ` chooses ${node.choice}, and` : "";
      return node.parent ? `${node.parent.label}${chooses} calls ${name}.` : `A call from the top: ${name}.`;
    }
    case "l": {
      const news = variables.filter((variable) => variable.isChanged).map(({ name, value }) => `${name} = ${value}`);
      return `${news.length ? `Now ${news.join(", ")}. ` : ""}${name} is about to run line ${listing[line - 1].number}.`;
    }
    case "p":
      return `${name} draws the state.`;
    case "x":
      return `${name} rejects ${words}.`;
    case "s":
      return `${name} is solution ${counts.solutions}.`;
    case "d":
      return `${name} is a dead end.`;
    case "r":
    case "b": {
      const where = node.parent ? ` to ${node.parent.label}` : "";
      return `${name}${kind === "b" ? " is stuck, and" : ""} returns${words && " " + words}${where}.`;
    }
    default:
      return words;
  }
}

// The nearest step in this direction that isn't inside a call made from here. At "a calls b" and at
// "b returns to a", here is a.
function stepOver(steps, index, direction) {
  const level = (at) => steps[at].node?.level ?? -1;
  const { kind, node } = steps[index];
  const isAtTheDoor = node?.parent && (direction > 0 ? kind === "c" : isReturn(kind));
  let at = index + direction;
  while (steps[at] && level(at) > level(index) - Number(Boolean(isAtTheDoor))) at += direction;
  return at;
}

// The running call's return, or its start. From there, the caller's.
function stepOut(steps, index, direction) {
  const end = (node) => (direction > 0 ? node?.returnedAt : node?.calledAt) ?? direction * Infinity;
  const { node } = steps[index];
  return end(node) === index ? end(node.parent) : end(node);
}
