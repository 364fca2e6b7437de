// Unpacks the data that film.rs wrote into one complete state per step, so any step can be shown
// without replaying those before it.
function unpack(film) {
  const numbers = (text) => (text ? text.split(" ").map(Number) : []);
  const nodes = [];
  const steps = [];
  let current = null;
  let shapes = [];
  let counts = { calls: 0, rejected: 0, solutions: 0, events: film.events.map(() => 0) };

  film.steps.split(",").forEach((packed, index) => {
    const [words, events, changes] = packed.split(";").map(numbers);
    const kind = film.kinds[index];
    const step = { kind, words: film.strings[words[0]], picture: null };
    counts = {
      calls: counts.calls + (kind === "c"),
      rejected: counts.rejected + (kind === "x"),
      solutions: counts.solutions + (kind === "s"),
      events: counts.events.map((count, event) => count + (events[event] ?? 0)),
    };
    if (kind === "c") {
      if (current) current.hasChildren = true;
      current = {
        label: step.words,
        parent: current,
        level: current ? current.level + 1 : 0,
        x: film.centres[nodes.length],
        width: film.widths[nodes.length] - 8,
        calledAt: index,
        returnedAt: Infinity,
        markedAt: Infinity,
      };
      nodes.push(current);
    }
    if (current && kind === "x") current.hasRejected = true;
    if (current && (kind === "s" || kind === "d")) Object.assign(current, { mark: kind, markedAt: index });
    step.node = current;
    if (kind === "r") {
      Object.assign(current, { returnedAt: index, answer: step.words });
      if (!current.mark && current.hasRejected && !current.hasChildren) {
        Object.assign(current, { mark: "d", markedAt: index });
      }
      current = current.parent;
    }
    if (changes.length) {
      shapes = shapes.slice(0, changes[0]).concat(changes.slice(1));
      step.picture = shapes;
      if (current && kind !== "x") current.picture = shapes;
    }
    // A step with no picture of its own shows the latest one that its call took.
    if (!step.picture && kind === "c") current.picture = current.parent?.picture;
    step.picture ??= step.node?.picture;
    steps.push(Object.assign(step, { counts }));
  });
  return { nodes, steps };
}

function captionOf({ kind, words, node, counts }) {
  const name = node?.label ?? "The top level";
  switch (kind) {
    case "c":
      return node.parent ? `${node.parent.label} calls ${name}.` : `A call from the top: ${name}.`;
    case "x":
      return `${name} rejects ${words}.`;
    case "s":
      return `${name} is solution ${counts.solutions}.`;
    case "d":
      return `${name} is a dead end.`;
    case "r": {
      const stuck = node.mark === "d" ? " is stuck, and" : "";
      const where = node.parent ? ` to ${node.parent.label}` : "";
      return `${name}${stuck} returns${words && " " + words}${where}.`;
    }
    default:
      return words;
  }
}
