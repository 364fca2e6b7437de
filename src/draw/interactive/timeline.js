// Unpacks the data that timeline.rs wrote into one complete state per step, so any step can be shown
// without replaying those before it. A step's kind is a letter:
// c call, l line, p picture, x rejection, s solution, d dead end, r return, b return from a dead
// end, and f a frame of `draw::steps` or of a slider.
const isReturn = (kind) => kind === "r" || kind === "b";

function unpack(timeline) {
  const numbers = (text) => (text ? text.split(" ").map(Number) : []);
  const changed = (list, [kept, ...added]) => list.slice(0, kept).concat(added);
  const [nodes, steps] = [[], []];
  let node = null;
  let [shapes, variables] = [[], []];
  let counts = { calls: 0, rejected: 0, solutions: 0, events: timeline.events.map(() => 0) };
  let latestPicture = null;

  timeline.steps.split(",").forEach((packed, index) => {
    const fields = packed.split(";");
    const [words, newShapes, [line, callersLine], newVariables, events] = [0, 1, 2, 3, 4].map((at) => numbers(fields[at]));
    const kind = timeline.kinds[index];
    const step = { kind, words: timeline.strings[words[0]] ?? "", details: timeline.strings[words[1]], line, variables: [] };
    counts = {
      calls: counts.calls + (kind === "c"),
      rejected: counts.rejected + (kind === "x"),
      solutions: counts.solutions + (kind === "s"),
      events: counts.events.map((count, event) => count + (events[event] ?? 0)),
    };
    if (kind === "c") {
      const [x, labelWidth, answerWidth] = timeline.boxes.slice(3 * nodes.length, 3 * nodes.length + 3);
      // The caller's values are known only if the line that made this call is among the steps.
      const known = node?.latest?.kind === "l" && index < timeline.linesEnd ? node.latest.variables : [];
      node = {
        number: nodes.length + 1,
        label: step.words,
        choice: step.details,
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
      step.variables = readVariables(variables.map((number) => timeline.strings[number]), node?.latest);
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
